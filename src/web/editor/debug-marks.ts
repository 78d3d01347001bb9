// What the debugger draws in the code: breakpoints in the gutter, and the line at which a task has stopped.

import { type Extension, RangeSet, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  GutterMarker,
  gutter,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import type { Breakpoint } from "../../protocol/debugging.ts";
import { element } from "../dom.ts";
import { lineAt } from "./code.ts";

/** The lines are those of the text as it stands. */
export interface DebugMarks {
  readonly breakpoints: readonly (readonly [line: number, breakpoint: Breakpoint])[];
  readonly current: number | undefined;
}

class Dot extends GutterMarker {
  readonly breakpoint: Breakpoint;

  constructor(breakpoint: Breakpoint) {
    super();
    this.breakpoint = breakpoint;
  }

  override toDOM(): Node {
    const { reach, condition } = this.breakpoint;
    const title = `Breakpoint${reach === "me" ? "" : ` for ${reach}`}${condition ? ` if ${condition}` : ""}`;
    return element("span", { class: condition ? "breakpoint conditional" : "breakpoint", title });
  }
}

const CURRENT = Decoration.line({ class: "stopped-line", attributes: { "aria-current": "step" } });

const setMarks = StateEffect.define<DebugMarks>();

const marks = StateField.define<{ dots: RangeSet<Dot>; current: DecorationSet }>({
  create: () => ({ dots: RangeSet.empty, current: Decoration.none }),
  update({ dots, current }, { effects, changes, newDoc }) {
    const set = effects.find((effect) => effect.is(setMarks))?.value as DebugMarks | undefined;
    if (!set) return { dots: dots.map(changes), current: current.map(changes) };
    const ranges = set.breakpoints.map(([line, breakpoint]) => new Dot(breakpoint).range(lineAt(newDoc, line).from));
    return {
      dots: RangeSet.of(ranges, true),
      current: Decoration.set(set.current === undefined ? [] : CURRENT.range(lineAt(newDoc, set.current).from)),
    };
  },
  provide: (field) => EditorView.decorations.from(field, ({ current }) => current),
});

export function drawMarks(view: EditorView, drawn: DebugMarks): void {
  view.dispatch({ effects: setMarks.of(drawn) });
}

/** `toggle` hears of a click in the gutter, or of F9, with the breakpoint that is on that line. */
export function debugMarks(toggle: (line: number, there: Breakpoint | undefined) => void): Extension {
  const toggleAt = ({ state }: EditorView, position: number): boolean => {
    const { from, to, number } = state.doc.lineAt(position);
    const first = state.field(marks).dots.iter(from);
    toggle(number, first.from <= to ? first.value?.breakpoint : undefined);
    return true;
  };
  const domEventHandlers = { click: (view: EditorView, { from }: { from: number }) => toggleAt(view, from) };
  return [
    marks,
    gutter({
      class: "breakpoints",
      markers: ({ state }) => state.field(marks).dots,
      renderEmptyElements: true,
      domEventHandlers,
    }),
    lineNumbers({ domEventHandlers }),
    keymap.of([{ key: "F9", run: (view) => toggleAt(view, view.state.selection.main.head) }]),
  ];
}
