// Keeps the editor in step with the debugger, whether that is driven from here or by typed commands.

import type { Extension } from "@codemirror/state";
import type { Breakpoint, DebuggerState, FrameReport } from "../../protocol/debugging.ts";
import type { Path } from "../../protocol/ids.ts";
import { followLine, lineFollower } from "../../scripts/lines.ts";
import type { Link } from "../link.ts";
import { debugMarks, drawMarks } from "./debug-marks.ts";
import type { OpenScript } from "./open-script.ts";
import type { Report } from "./report.ts";
import { StopPanel } from "./stop-panel.ts";

interface DebuggingHost {
  readonly link: Link;
  readonly report: Report;
  current(): OpenScript | undefined;
  /** Shows the frame's line, and leaves the focus where it is. */
  reveal(frame: FrameReport): Promise<void>;
  focusCode(): void;
}

/** The panel outlasts a stop by this long, so that it does not flicker from one step to the next. */
const LINGER_MS = 400;

export class Debugging {
  readonly panel = new StopPanel({
    resume: (how) => void this.host.report.attempt(this.host.link.request({ ask: "resume", how })),
    chooseFrame: (index) => void this.host.report.attempt(this.turnTo(index)),
    evaluate: (code) => void this.evaluate(code),
  });
  private readonly host: DebuggingHost;
  private state: DebuggerState = { breakpoints: [], stop: null };
  private frame = 0;
  /** The chosen frame, with the text of the version that it runs. */
  private shown: (FrameReport & { readonly text: string }) | undefined;
  /** What the marks were last drawn from. The editor itself moves them as the text is typed. */
  private drawnFrom: readonly unknown[] = [];
  private hiding: number | undefined;

  constructor(host: DebuggingHost) {
    this.host = host;
  }

  extensionFor(path: Path): Extension {
    return debugMarks((line, there) => void this.host.report.attempt(this.toggle(path, line, there)));
  }

  async refresh(): Promise<void> {
    await this.update(await this.host.link.request({ ask: "debugger" }));
  }

  async update(state: DebuggerState): Promise<void> {
    const [before, { stop }] = [this.state.stop, state];
    const isSameStop = before?.task === stop?.task && before?.serial === stop?.serial;
    this.state = isSameStop ? { ...state, stop: before } : state;
    if (!isSameStop) this.shown = undefined;
    this.draw();
    if (isSameStop) return;
    clearTimeout(this.hiding);
    if (stop) await this.turnTo(0);
    else this.hiding = setTimeout(() => this.hide(), LINGER_MS);
  }

  draw(): void {
    const script = this.host.current();
    const { shown, state } = this;
    const from = [script, script?.live, script?.base, state, shown];
    if (!script || from.every((part, index) => part === this.drawnFrom[index])) return;
    this.drawnFrom = from;
    const { path, live, text, view } = script;
    const follow = lineFollower(live.text, text);
    drawMarks(view, {
      breakpoints: state.breakpoints.filter((each) => each.path === path).map((each) => [follow(each.line).line, each]),
      current: shown?.path === path ? followLine(shown.text, text, shown.line).line : undefined,
    });
  }

  private hide(): void {
    const { element } = this.panel;
    if (element.contains(document.activeElement)) this.host.focusCode();
    element.hidden = true;
  }

  private async toggle(path: Path, line: number, there: Breakpoint | undefined): Promise<void> {
    const { link, report } = this.host;
    const script = this.host.current();
    if (script?.path !== path) return;
    if (there) {
      await link.request({ ask: "unbreak", path, line: there.line });
      return report.say("plain", `Removed the breakpoint at line ${line}.`);
    }
    const inLive = followLine(script.text, script.live.text, line);
    if (inLive.changed) return report.say("bad", `Line ${line} is not live yet. Save, and then set the breakpoint.`);
    const made = await link.request({ ask: "break", path, line: inLive.line });
    report.say("plain", `Breakpoint at line ${followLine(script.live.text, script.text, made.line).line}.`);
  }

  private async turnTo(index: number): Promise<void> {
    const { link } = this.host;
    const { stop } = this.state;
    const frame = stop?.frames[index];
    if (!stop || !frame) return;
    this.frame = index;
    this.panel.show(stop, index);
    const { text } = await link.request({ ask: "read", path: frame.path, version: frame.version });
    if (this.state.stop !== stop || this.frame !== index) return;
    this.shown = { ...frame, text };
    this.draw();
    await Promise.all([this.host.reveal(frame), this.showLocals()]);
  }

  private async showLocals(): Promise<void> {
    const { frame, state } = this;
    // It is refused if the task has gone on meanwhile, and then there is nothing to show.
    const variables = await this.host.link.request({ ask: "locals", frame }).catch(() => []);
    if (this.state.stop === state.stop && this.frame === frame) this.panel.showLocals(variables);
  }

  private async evaluate(code: string): Promise<void> {
    try {
      const results = await this.host.link.request({ ask: "eval", frame: this.frame, code });
      this.panel.showResult(results.join(", ") || "nil", false);
    } catch (error) {
      this.panel.showResult((error as Error).message, true);
    }
    await this.showLocals();
  }
}
