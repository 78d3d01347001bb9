// The panel under the code while a task is stopped: its controls, stack and locals, and a box for `eval`.

import type { Resumption, StopReport, VariableReport } from "../../protocol/debugging.ts";
import { button, element, onSubmit } from "../dom.ts";

interface Actions {
  resume(how: Resumption): void;
  chooseFrame(index: number): void;
  evaluate(code: string): void;
}

const CONTROLS: readonly (readonly [Resumption, string, string])[] = [
  ["continue", "Continue", "Go on to the next breakpoint"],
  ["next", "Next", "Go to the next line, over calls"],
  ["step", "Step", "Go to the next line, into calls"],
  ["finish", "Finish", "Go on until this function returns"],
];

export class StopPanel {
  readonly element: HTMLElement;
  private readonly heading = element("p", { role: "status" });
  private readonly stack = element("ol");
  private readonly locals = element("dl");
  private readonly result = element("output", { "aria-label": "Result" });
  private readonly actions: Actions;

  constructor(actions: Actions) {
    this.actions = actions;
    const controls = CONTROLS.map(([how, label, title]) =>
      button(label, () => actions.resume(how), {
        title,
        "data-repeats": "",
        ...(how === "continue" && { class: "primary" }),
      }),
    );
    const hint = "Evaluate in this frame";
    const input = element("input", {
      "aria-label": hint,
      placeholder: hint,
      autocapitalize: "off",
      spellcheck: "false",
    });
    const form = element("form", {}, input, this.result);
    onSubmit(form, () => {
      if (input.value.trim() !== "") actions.evaluate(input.value);
      input.select();
    });
    const column = (name: string, list: HTMLElement): HTMLElement =>
      element("div", { role: "group", "aria-label": name, tabindex: 0 }, element("h3", {}, name), list);
    this.element = element(
      "section",
      { class: "debugger", "aria-label": "Debugger", hidden: "" },
      element("div", { class: "controls" }, this.heading, element("div", {}, ...controls)),
      element("div", { class: "columns" }, column("Stack", this.stack), column("Locals", this.locals)),
      form,
    );
  }

  show({ actor, frames, remark }: StopReport, chosen: number): void {
    const hadFocus = this.stack.contains(document.activeElement);
    const buttons = frames.map(({ path, line, label }, index) =>
      button(`${path}:${line} in ${label}`, () => this.actions.chooseFrame(index), {
        "aria-current": String(index === chosen),
      }),
    );
    const [top] = frames;
    const object = actor === top?.path ? "" : `, in ${actor}`;
    this.element.hidden = false;
    this.heading.textContent = `Stopped at ${top?.path}:${top?.line}${object}${remark ? `. ${remark}` : ""}`;
    this.stack.replaceChildren(...buttons.map((each) => element("li", {}, each)));
    this.result.textContent = "";
    if (hadFocus) buttons[chosen]?.focus();
  }

  showLocals(variables: readonly VariableReport[]): void {
    const rows = variables.flatMap(({ name, value, isUpvalue }) => [
      element("dt", isUpvalue ? { class: "upvalue", title: "An upvalue" } : {}, name),
      element("dd", {}, value),
    ]);
    this.locals.replaceChildren(...rows);
  }

  showResult(text: string, isError: boolean): void {
    this.result.textContent = text;
    this.result.classList.toggle("failed", isError);
  }
}
