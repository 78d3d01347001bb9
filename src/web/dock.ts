// The controls under the story: shows the prompt on them, and sends what the player types or clicks.

import type { FramePrompt } from "../protocol/frames.ts";
import type { ExitView } from "../protocol/views.ts";
import { AccountForms } from "./account-forms.ts";
import { Buttons } from "./buttons.ts";
import { watchClicks } from "./clicks.ts";
import { CommandLine } from "./command-line.ts";
import type { Completion } from "./completion.ts";
import { byId } from "./dom.ts";
import { KeptLines, type SentLine } from "./kept-lines.ts";
import { LinesForm } from "./lines-form.ts";
import type { Link, LinkState } from "./link.ts";
import { NumberForm } from "./number-form.ts";
import { inOwnWords, phrase } from "./phrases.ts";
import type { Scrollback } from "./scrollback.ts";
import { isPasswordCommand, MASK, maskedAtLogin, maskedInPlay } from "./secrets.ts";

interface Surroundings {
  readonly link: Link;
  readonly scrollback: Scrollback;
  /** Undefined unless logged in. */
  player(): string | undefined;
  exits(): readonly ExitView[];
  complete(typed: string): Completion;
}

const LONGEST_ECHO = 2000;
/** The key that a menu puts after a name is for the server alone. */
const KEY = /@[0-9a-f]{8}\b/g;
const LOGIN: FramePrompt = {
  text: `${phrase("page-name-prompt")} `,
  mode: "command",
  choices: [],
  form: { kind: "login" },
};
/** Takes the place of a password prompt that was cut off, since the player may still be typing the password. */
const INTERRUPTED: FramePrompt = {
  text: phrase("page-password-cut-off"),
  mode: "secret",
  choices: [{ label: phrase("page-continue"), line: "" }],
};

export class Dock {
  readonly commandLine = new CommandLine({
    submit: (line) => this.type(line),
    mayPaste: (text) => this.attempt(() => this.around.link.checkSize(new Blob([text]).size)),
    complete: (typed) => this.around.complete(typed),
    turnPage: (direction) => this.around.scrollback.turnPage(direction),
  });
  private readonly kept = new KeptLines(({ line, shown }) => this.mayResend() && this.send(line, shown));
  private readonly focusInput = (): void => this.commandLine.focus();
  private readonly buttons = new Buttons((line, label) => this.answer(line, label), this.focusInput);
  private readonly number = new NumberForm((line) => this.answer(line, line), this.focusInput);
  private readonly lines = new LinesForm(() => this.around.link, {
    sent: (text) => this.echo("", text),
    leave: () => this.answer(this.prompt?.choices.at(-1)?.line ?? "/q", phrase("page-lines-leave")),
    remark: (text) => this.commandLine.remark(text),
    focusInput: this.focusInput,
  });
  private readonly accountForms = new AccountForms(
    (lines, shown) => this.submitAccountForm(lines, shown),
    this.focusInput,
  );
  private readonly around: Surroundings;
  private prompt: FramePrompt | undefined;
  private interrupted = false;
  /** A line typed or pasted ahead may be a password whose prompt has yet to arrive. */
  private secretMayFollow = false;
  /** Set from the login's time-out until the next prompt: the lines that wait for the new connection. */
  private held: SentLine[] | undefined;

  constructor(around: Surroundings) {
    this.around = around;
    watchClicks({ command: (line, fills) => this.command(line, fills), focusInput: this.focusInput });
    byId("game").addEventListener("input", () => this.held && around.link.connect());
  }

  /** With no prompt, the last one still holds. */
  show(prompt: FramePrompt | undefined): void {
    if (prompt) {
      const { held = [] } = this;
      this.prompt = prompt;
      this.held = undefined;
      this.secretMayFollow = false;
      for (const { line, shown } of held) this.sendSecret(line, shown);
    }
    this.draw();
  }

  /** To be called while `player` still says who was playing. */
  linkChanged(state: LinkState): void {
    const playing = this.around.player() !== undefined;
    const atSecret = this.prompt?.mode === "secret" || (playing && this.secretMayFollow);
    // If the server ends the session in answer to a password, that password is no longer being typed.
    if (atSecret && !(state === "ended" && this.secretMayFollow)) this.interrupted = true;
    if (state === "ended") this.held = playing ? undefined : [];
    else if (state === "lost" && this.held) this.held = [];
    this.secretMayFollow = false;
    this.prompt = this.held && LOGIN;
    this.commandLine.allow(state !== "ended" || !playing);
    if (state !== "lost") this.commandLine.remark("");
    this.kept.showStall(false);
    if (state === "ended") this.kept.clear();
    this.draw();
  }

  showStall(stalled: boolean): void {
    this.kept.showStall(stalled);
    if (!stalled) this.commandLine.remark("");
  }

  /** Leaves nothing of what the last player typed. */
  forget(): void {
    this.commandLine.history = [];
    this.lines.forget();
    this.kept.clear();
  }

  /** The slash keeps a clicked command from being taken as an answer, even to a question that is still on its way. */
  command(line: string, fills = false): void {
    const prompt = this.shownPrompt;
    if (!this.around.player() || !prompt || prompt.mode === "secret" || this.secretMayFollow) return;
    const slashed = line.replace(/^\s*\/?/, "/");
    if (prompt.form?.kind === "lines") this.commandLine.remark(phrase("page-lines-first"));
    else if (prompt.mode === "editor") this.commandLine.remark(phrase("page-leave-line-editor"));
    else if (fills) this.commandLine.fill(prompt.choices.length > 0 ? slashed : line);
    else this.send(slashed, inOwnWords(line.replace(KEY, "")));
  }

  private get shownPrompt(): FramePrompt | undefined {
    return this.interrupted ? INTERRUPTED : this.prompt;
  }

  private draw(): void {
    const prompt = this.shownPrompt;
    if (prompt) this.commandLine.show(prompt);
    this.buttons.show(prompt, this.around.exits());
    this.number.show(prompt?.form);
    // What is being written stays in view while the link is down.
    if (prompt) this.lines.show(prompt.form);
    // A half-filled login form outlasts a new connection.
    if (prompt || this.around.player()) this.accountForms.show(prompt?.form, this.around.player());
  }

  private type(line: string): boolean {
    if (this.interrupted) return this.answer(line, "");
    if (this.prompt?.mode === "secret" || this.secretMayFollow) return this.sendSecret(line, line && MASK);
    const player = this.around.player();
    if (!player) return this.sendSecret(line, maskedAtLogin(line));
    const isText = this.prompt?.mode === "editor";
    const shown = isText ? line : maskedInPlay(line, player);
    const isSecret = shown !== line || (!isText && isPasswordCommand(line));
    if (!(isSecret ? this.sendSecret(line, shown) : this.send(line, shown))) return false;
    if (shown === line) this.commandLine.addToHistory(line);
    return true;
  }

  private answer(line: string, shown: string): boolean {
    if (!this.interrupted) return this.send(line, shown);
    if (line !== "") return true;
    this.interrupted = false;
    this.commandLine.show(this.prompt ?? { text: "", mode: "command", choices: [] });
    this.draw();
    return true;
  }

  /** Sent twice, its passwords would run as commands. */
  private submitAccountForm(lines: string, shown: string): boolean {
    return !this.secretMayFollow && this.sendSecret(lines, shown);
  }

  private mayResend(): boolean {
    return this.shownPrompt?.mode !== "secret" && !this.secretMayFollow;
  }

  /** For a line that is, holds or leads to a password. It is never kept. */
  private sendSecret(line: string, shown: string): boolean {
    if (this.held) {
      this.held.push({ line, shown });
      this.around.link.connect();
    } else if (!this.send(line, shown, false)) return false;
    this.secretMayFollow = true;
    return true;
  }

  private send(line: string, shown: string, keep = true): boolean {
    const { link, player } = this.around;
    return this.attempt(() => {
      if (!this.prompt) throw new Error(phrase("page-no-connection"));
      const arrival = link.sendLine(line);
      const asked = player() && this.prompt.mode !== "secret" ? "" : this.prompt.text;
      if (keep && !asked) void this.kept.keep({ line, shown: shortened(shown) }, arrival);
      this.echo(asked, shown);
      this.number.answered();
    });
  }

  private echo(asked: string, shown: string): void {
    const { scrollback } = this.around;
    if (asked || shown) scrollback.add({ kind: "typed", runs: [{ text: asked + shortened(shown) }] });
    scrollback.follow();
  }

  /** Gives false, and says why under the input box, if the action throws. */
  private attempt(action: () => void): boolean {
    try {
      this.commandLine.remark("");
      action();
      return true;
    } catch (error) {
      this.commandLine.remark(phrase("page-not-sent", { reason: (error as Error).message }));
      return false;
    }
  }
}

function shortened(text: string): string {
  return text.length > LONGEST_ECHO ? `${text.slice(0, LONGEST_ECHO)}…` : text;
}
