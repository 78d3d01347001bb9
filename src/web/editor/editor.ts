// The builder's editor: opens scripts, saves them live, and says what came of it.

import { isolateHistory } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { unifiedMergeView } from "@codemirror/merge";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { type Path, scriptKind } from "../../protocol/ids.ts";
import type { SaveOutcome, WorkshopReplies } from "../../protocol/workshop.ts";
import { button, element } from "../dom.ts";
import type { Link } from "../link.ts";
import { remember } from "../memory.ts";
import { lineAt, marksFor, READ_ONLY, reading, WRITING } from "./code.ts";
import { History } from "./history.ts";
import { OpenScript } from "./open-script.ts";
import { logRows, problemText } from "./script-log.ts";
import { sdkCompletion } from "./sdk-completion.ts";
import { Tree } from "./tree.ts";

const TABS = ["Code", "History", "Log"] as const;

type Tab = (typeof TABS)[number];

const merging = new Compartment();
const access = new Compartment();

export class Editor {
  private readonly pane: HTMLElement;
  private readonly link: Link;
  private readonly scripts = new Map<Path, OpenScript>();
  private readonly listening = new AbortController();
  private readonly tree = new Tree((path) => this.attempt(this.open(path)));
  private readonly history: History;
  private readonly view: EditorView;
  private readonly title = element("h2");
  private readonly standing = element("span", { class: "standing" });
  private readonly report = element("div", { class: "report", role: "status" });
  private readonly panels: Record<Tab, HTMLElement>;
  private readonly tabs = TABS.map((tab) => button(tab, () => this.attempt(this.turnTo(tab))));
  private readonly saveButton = button("Save", () => this.attempt(this.save()), { class: "primary", title: "Ctrl-S" });
  private readonly discardButton = button("Discard", () => this.attempt(this.discard()), { class: "quiet" });
  private current: OpenScript | undefined;
  private wanted: Path | undefined;
  private sdk: WorkshopReplies["sdk"] | undefined;
  private saving: Promise<void> = Promise.resolve();

  constructor(pane: HTMLElement, link: Link, focusGame: () => void) {
    this.pane = pane;
    this.link = link;
    this.history = new History(link);
    this.panels = {
      Code: element("div", { class: "code" }),
      History: this.history.element,
      Log: element("div", { class: "script-log" }),
    };
    this.view = new EditorView({ parent: this.panels.Code, extensions: [reading("", "Script"), READ_ONLY] });
    const bar = element(
      "header",
      {},
      this.title,
      this.standing,
      this.discardButton,
      element("div", { class: "tabs" }, ...this.tabs),
      this.saveButton,
    );
    pane.replaceChildren(
      this.tree.element,
      element("div", { class: "sheet" }, bar, ...Object.values(this.panels), this.report),
    );

    this.discardButton.hidden = this.saveButton.disabled = true;

    const { signal } = this.listening;
    const onKey = (event: KeyboardEvent) => {
      if (pane.hidden || !(event.ctrlKey || event.metaKey) || event.altKey) return;
      if (event.key.toLowerCase() === "s") this.attempt(this.save());
      else if (event.key === ".") pane.contains(document.activeElement) ? focusGame() : this.view.focus();
      else return;
      event.preventDefault();
    };
    const onLeaving = (event: Event) => {
      if ([...this.scripts.values()].some((script) => script.atRisk)) event.preventDefault();
      this.keepDrafts();
    };
    addEventListener("keydown", onKey, { signal });
    addEventListener("beforeunload", onLeaving, { signal });
    document.addEventListener("visibilitychange", () => this.keepDrafts(), { signal });
  }

  /** With no path it stays where it was, or else opens `here` if that may be read. */
  async start(path: Path | undefined, here: Path | undefined): Promise<void> {
    const begin = async () => {
      await this.turnTo("Code");
      const scripts = await this.listScripts();
      const first = path ?? this.current?.path ?? scripts.find((script) => script.path === here)?.path;
      if (first) await this.open(first);
      else this.say("plain", "Choose a script, or type a new path in the box above the tree.");
    };
    await this.attempt(begin());
  }

  keepDrafts(): void {
    const atRisk = [...this.scripts.values()].some((script) => script.atRisk);
    Promise.all([...this.scripts.values()].map((script) => script.keepDraft())).then(
      () => atRisk && !this.current?.conflict && this.say("plain", "Your changes are kept as a draft."),
      (error) => this.draftFailed(error),
    );
  }

  destroy(): void {
    for (const script of this.scripts.values()) script.stop();
    this.listening.abort();
    this.history.clear();
    this.view.destroy();
    this.pane.replaceChildren();
  }

  private async listScripts(): Promise<WorkshopReplies["list"]> {
    const scripts = await this.link.request({ ask: "list" });
    this.tree.show(scripts);
    return scripts;
  }

  private async open(path: Path): Promise<void> {
    this.wanted = path;
    this.sdk ??= await this.link.request({ ask: "sdk" });
    const read = await this.link.request({ ask: "read", path });
    if (this.wanted !== path) return;
    let script = this.scripts.get(path);
    this.say("plain");
    if (!script?.unsaved) {
      script = new OpenScript(path, this.link);
      script.live = read.text;
      script.draft = read.draft?.text ?? null;
      script.state = this.stateFor(script, read.draft?.text ?? read.text);
      script.basedOn = read.draft && script.unsaved ? read.draft.basedOn : read.version;
      this.scripts.set(path, script);
      if (script.unsaved) this.say("plain", "This is your unsaved draft.");
    }
    script.editable = read.editable;
    this.current = script;
    this.view.setState(script.state);
    this.view.dispatch({ effects: access.reconfigure(read.editable ? [] : READ_ONLY) });
    this.tree.select(path);
    remember("editing", path);
    this.explainConflict(script);
    await this.turnTo("Code");
  }

  private stateFor(script: OpenScript, doc: string): EditorState {
    const noteChanges = EditorView.updateListener.of(({ state, docChanged }) => {
      script.state = state;
      if (docChanged) script.keepDraftSoon((error) => this.draftFailed(error));
      this.showStanding();
    });
    const completion = scriptKind(script.path) === "data" ? [] : sdkCompletion(this.sdk ?? []);
    return EditorState.create({
      doc,
      extensions: [reading(script.path, "Script"), WRITING, completion, merging.of([]), access.of([]), noteChanges],
    });
  }

  private async turnTo(tab: Tab): Promise<void> {
    for (const [index, name] of TABS.entries()) {
      this.panels[name].hidden = name !== tab;
      this.tabs[index]?.setAttribute("aria-pressed", String(name === tab));
    }
    const script = this.current;
    if (tab === "Code" || !script) return this.view.focus();
    if (tab === "Log") {
      const log = await this.link.request({ ask: "log", path: script.path });
      return this.panels.Log.replaceChildren(...logRows(log, (line) => this.goTo(line)));
    }
    await this.history.show(script.path, {
      rollBack: script.editable ? (version) => this.attempt(this.rollBack(script, version)) : undefined,
      fail: (error) => this.say("bad", error.message),
    });
  }

  /** Saves go one at a time, or a second Ctrl-S would conflict with the first. */
  private save(over?: number): Promise<void> {
    const script = this.current;
    const next = async () => {
      if (!script) return;
      if (!script.unsaved && script.basedOn > 0 && !script.conflict)
        return this.say("plain", `Version ${script.basedOn} is saved. Nothing has changed since.`);
      const { path, text } = script;
      const outcome = await this.link.request({ ask: "save", path, text, basedOn: over ?? script.basedOn });
      const isNew = script.basedOn === 0;
      if (outcome.status === "saved") this.settle(script, outcome.version, text);
      this.showOutcome(script, outcome);
      script.draft = undefined;
      await script.keepDraft();
      if (isNew) await this.listScripts();
    };
    this.saving = this.saving.then(next, next);
    return this.saving;
  }

  private async rollBack(script: OpenScript, version: number): Promise<void> {
    const outcome = await this.link.request({ ask: "rollback", path: script.path, version });
    if (outcome.status === "refused") return this.say("bad", `Not rolled back. ${outcome.problem.message}`);
    if (outcome.status === "conflict") return this.say("bad", `Not rolled back: ${outcome.author} has just saved it.`);
    const kept = script.unsaved ? " Your unsaved changes are still here." : "";
    await this.open(script.path);
    this.say("good", `Rolled back to the text of version ${version}, which is live.${kept}`);
  }

  /** An edit like any other, so that undo brings the text back. */
  private async discard(): Promise<void> {
    const script = this.current;
    if (!script) return;
    const { version, text } = await this.link.request({ ask: "read", path: script.path });
    if (script !== this.current) return;
    this.settle(script, version, text);
    this.view.dispatch(
      { changes: { from: 0, to: script.state.doc.length, insert: text }, annotations: isolateHistory.of("full") },
      setDiagnostics(script.state, []),
    );
    this.say("plain", "This is the live version. Ctrl-Z brings your text back.");
    await Promise.all([this.turnTo("Code"), script.keepDraft()]);
  }

  private settle(script: OpenScript, version: number, text: string): void {
    script.basedOn = version;
    script.live = text;
    script.conflict = undefined;
    this.compareWith(script, []);
  }

  private showOutcome(script: OpenScript, outcome: SaveOutcome): void {
    if (outcome.status === "conflict") {
      script.conflict = outcome;
      const mergeControls = (type: "accept" | "reject", act: (event: MouseEvent) => void) => {
        const control = element("button", { type: "button" }, type === "accept" ? "Keep mine" : "Use theirs");
        control.addEventListener("click", act);
        return control;
      };
      this.compareWith(script, []);
      this.compareWith(script, unifiedMergeView({ original: outcome.text, mergeControls }));
    }
    const saved = outcome.status === "saved";
    if (script !== this.current) this.say(saved ? "good" : "bad", `${script.path} was ${saved ? "" : "not "}saved.`);
    else if (outcome.status === "conflict") this.explainConflict(script);
    else this.showProblems(script, outcome);
  }

  private showProblems(script: OpenScript, outcome: Exclude<SaveOutcome, { status: "conflict" }>): void {
    const saved = outcome.status === "saved";
    const problems = saved ? outcome.warnings : [outcome.problem];
    this.view.dispatch(setDiagnostics(script.state, marksFor(script.state.doc, problems, saved ? "warning" : "error")));
    const details = problems.map((problem) => element("p", {}, ...problemText(problem, (line) => this.goTo(line))));
    this.say(
      saved ? "good" : "bad",
      element("b", {}, saved ? `Saved as version ${outcome.version}, and live.` : "Not saved."),
      ...details,
    );
  }

  private compareWith(script: OpenScript, comparison: Extension): void {
    const change = { effects: merging.reconfigure(comparison) };
    if (script === this.current) this.view.dispatch(change);
    else script.state = script.state.update(change).state;
  }

  private explainConflict({ conflict }: OpenScript): void {
    if (!conflict) return;
    const { author, version } = conflict;
    this.say(
      "bad",
      element("b", {}, `Not saved: ${author} saved version ${version} first.`),
      element("p", {}, "Their lines are struck through above yours. Take what you want of them, then save."),
      button(`Save over version ${version}`, () => this.attempt(this.save(version))),
    );
  }

  private goTo(line: number): void {
    void this.turnTo("Code");
    this.view.dispatch({ selection: { anchor: lineAt(this.view.state.doc, line).from }, scrollIntoView: true });
  }

  private showStanding(): void {
    if (!this.current) return;
    const { path, basedOn, unsaved, editable } = this.current;
    this.title.textContent = path;
    const facts = [basedOn > 0 ? `version ${basedOn}` : "new", unsaved && "unsaved", !editable && "read only"];
    this.standing.textContent = facts.filter(Boolean).join(" · ");
    this.discardButton.hidden = !unsaved;
    this.saveButton.disabled = !editable;
  }

  private draftFailed(error: Error): void {
    this.say("bad", `Your changes are only in this tab so far. ${error.message}`);
  }

  private say(tone: "plain" | "good" | "bad", ...content: (Node | string)[]): void {
    const hadFocus = this.report.contains(document.activeElement);
    this.report.dataset.tone = tone;
    this.report.replaceChildren(...content);
    if (hadFocus) this.view.focus();
  }

  private attempt(work: Promise<unknown>): Promise<unknown> {
    return work.catch((error: Error) => this.say("bad", error.message));
  }
}
