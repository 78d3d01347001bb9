// The builder's editor: the tree, and whichever script is open with its history and log.

import { EditorView } from "@codemirror/view";
import type { DebuggerState } from "../../protocol/debugging.ts";
import { type Path, scriptKind } from "../../protocol/ids.ts";
import type { ListedScript, WorkshopReplies } from "../../protocol/workshop.ts";
import { followLine } from "../../scripts/lines.ts";
import { element } from "../dom.ts";
import type { Link } from "../link.ts";
import { remember } from "../memory.ts";
import { Bar, TABS, type Tab } from "./bar.ts";
import { jumpToClash } from "./clashes.ts";
import { lineAt } from "./code.ts";
import { completion } from "./completion.ts";
import { Debugging } from "./debugging.ts";
import { History } from "./history.ts";
import { OpenScript } from "./open-script.ts";
import { Report } from "./report.ts";
import { Saving } from "./saving.ts";
import { logRows, type Spot } from "./script-log.ts";
import { signatures } from "./signatures.ts";
import { Tree } from "./tree.ts";

export class Editor {
  private readonly pane: HTMLElement;
  private readonly link: Link;
  private readonly scripts = new Map<Path, OpenScript>();
  private readonly listening = new AbortController();
  private readonly report = new Report(() => this.current?.view.focus());
  private readonly tree: Tree;
  private readonly history: History;
  private readonly saving: Saving;
  private readonly debugging: Debugging;
  private readonly panels: Record<Tab, HTMLElement>;
  private readonly bar = new Bar({
    toggleTree: () => this.showTree(!this.pane.classList.contains("with-tree")),
    turnTo: (tab) => {
      // A small screen needs the room, but a fault may be what the builder is looking into.
      if (this.report.tone !== "bad") this.report.say("plain");
      void this.report.attempt(this.turnTo(tab));
    },
    save: () => this.current && this.saving.save(this.current),
    discard: () => this.current && this.saving.discard(this.current),
    jump: (direction) => {
      void this.turnTo("Code");
      if (this.current) jumpToClash(this.current.view, direction);
    },
  });
  private current: OpenScript | undefined;
  private wanted: Path | undefined;
  /** While it is not 0 the focus and the cursor stay put, since a stop may come while something is being typed. */
  private revealing = 0;
  private sdk: WorkshopReplies["sdk"] | undefined;

  constructor(pane: HTMLElement, link: Link, focusGame: () => void) {
    const { report } = this;
    this.pane = pane;
    this.link = link;
    this.tree = new Tree(link, report, (path) => report.attempt(this.open(path)));
    this.history = new History(link, report);
    this.saving = new Saving({
      link,
      report,
      tree: this.tree,
      isShown: (script) => script === this.current,
      showCode: () => void this.turnTo("Code"),
      goTo: (path, line) => report.attempt(this.goTo({ path, line })),
      changed: () => this.showStanding(),
    });
    this.debugging = new Debugging({
      link,
      report,
      current: () => this.current,
      reveal: (frame) => this.reveal(frame),
      focusCode: () => this.focus(),
    });
    this.panels = {
      Code: element("div", { class: "code" }),
      History: this.history.element,
      Log: element("div", { class: "script-log", role: "region", "aria-label": "Log", tabindex: 0 }),
    };
    const sheet = element("div", { class: "sheet" }, ...Object.values(this.panels));
    pane.replaceChildren(this.tree.element, this.bar.element, sheet, this.debugging.panel.element, report.element);
    this.showTree(true);

    const { signal } = this.listening;
    const onKey = (event: KeyboardEvent) => {
      if (pane.hidden || !(event.ctrlKey || event.metaKey) || event.altKey) return;
      if (event.key.toLowerCase() === "s") this.current && this.saving.save(this.current);
      else if (event.key === ".") pane.contains(document.activeElement) ? focusGame() : this.focus();
      else return;
      event.preventDefault();
    };
    const onLeaving = (event: Event) => {
      if (this.atRisk) event.preventDefault();
      void this.keepDrafts();
    };
    addEventListener("keydown", onKey, { signal });
    addEventListener("beforeunload", onLeaving, { signal });
    document.addEventListener("visibilitychange", () => this.keepDrafts(), { signal });
  }

  /** With no path it stays where it was, or else opens `here` if that may be read. */
  start(path: Path | undefined, here: Path | undefined): Promise<void> {
    const begin = async () => {
      await this.turnTo("Code");
      this.tree.show(await this.link.request({ ask: "list" }));
      const first = path ?? this.current?.path ?? (here && this.tree.versionOf(here) > 0 ? here : undefined);
      if (first) await this.open(first);
      else this.report.say("plain", "Choose a script, or type a new path in the box above the tree.");
      await this.debugging.refresh();
    };
    return this.report.attempt(begin());
  }

  /** After each login and change of role. Scripts may have changed unheard, and the server's drafts with them. */
  resume(): Promise<void> {
    const catchUp = async () => {
      const { atRisk } = this;
      for (const script of this.scripts.values()) script.draft.doubtServer();
      if ((await this.keepDrafts()) && atRisk) this.report.say("plain", "Your changes are kept as a draft.");
      this.tree.show(await this.link.request({ ask: "list" }));
      for (const script of this.scripts.values()) void this.saving.recheck(script);
      if (!this.pane.hidden) await this.debugging.refresh();
    };
    return this.report.attempt(catchUp());
  }

  scriptsChanged(changes: readonly ListedScript[]): void {
    this.tree.update(changes);
    for (const { path } of changes) {
      const script = this.scripts.get(path);
      if (script) void this.saving.follow(script);
      if (script === this.current && script && !this.panels.History.hidden)
        void this.report.attempt(this.showHistory(script));
    }
  }

  debuggerChanged(state: DebuggerState): void {
    void this.report.attempt(this.debugging.update(state));
  }

  destroy(): void {
    for (const script of this.scripts.values()) script.close();
    this.wanted = undefined;
    this.listening.abort();
    this.history.clear();
    this.pane.replaceChildren();
  }

  private get atRisk(): boolean {
    return [...this.scripts.values()].some((script) => script.atRisk);
  }

  /** Gives whether the server has them all. */
  private async keepDrafts(): Promise<boolean> {
    try {
      await Promise.all([...this.scripts.values()].map((script) => script.keepDraft()));
      return true;
    } catch (error) {
      if (this.atRisk) this.draftFailed(error as Error);
      return false;
    }
  }

  private draftFailed(error: Error): void {
    this.report.say("bad", `Your changes are only in this tab so far. ${error.message}`);
  }

  private async open(path: Path): Promise<void> {
    this.wanted = path;
    const known = this.scripts.get(path);
    // One that is open and unchanged is read again, since another tab may have left a draft of it.
    if (known && !known.changed) await known.keepDraft();
    const fresh = known?.changed ? known : await this.load(path);
    // Another script may have been asked for meanwhile, or this one twice.
    const isOvertaken = this.wanted !== path || this.scripts.get(path) !== known;
    const script = known && (known.changed || !fresh.changed) ? known : fresh;
    if (fresh !== known && (isOvertaken || fresh !== script)) fresh.stop();
    if (isOvertaken) return;
    if (known && known !== script) known.stop();
    const { current } = this;
    if (current && current.path !== path && !current.changed) this.close(current);
    this.scripts.set(path, script);
    this.current = script;
    this.panels.Code.replaceChildren(script.view.dom);
    this.tree.select(path);
    remember("editing", path);
    this.report.say("plain");
    if (script.changed) this.report.say("plain", "This is your unsaved draft.");
    this.saving.catchUp(script);
    this.showStanding();
    await this.turnTo("Code");
    await Promise.all([this.saving.follow(script), script.keepDraft().catch((error) => this.draftFailed(error))]);
  }

  private async load(path: Path): Promise<OpenScript> {
    const { link, tree } = this;
    this.sdk ??= await link.request({ ask: "sdk" });
    const extensions =
      scriptKind(path) === "data"
        ? []
        : [completion(this.sdk, path, () => tree.paths), signatures(this.sdk), this.debugging.extensionFor(path)];
    const host = {
      link,
      extensions,
      changed: () => this.showStanding(),
      settled: () => this.report.say("plain", "No clashes are left. It is ready to save."),
      draftFailed: (error: Error) => this.draftFailed(error),
    };
    return OpenScript.open(host, path, tree.versionOf(path));
  }

  private close(script: OpenScript): void {
    // There are no changes to lose, only a draft that is no longer wanted.
    script.keepDraft().catch(() => {});
    script.close();
    this.scripts.delete(script.path);
  }

  private async turnTo(tab: Tab): Promise<void> {
    const script = this.current;
    for (const name of TABS) this.panels[name].hidden = name !== tab;
    this.bar.select(tab);
    this.showTree(!script);
    if (tab === "Code" || !script) return this.focus();
    if (tab === "History") return this.showHistory(script);
    const log = await this.link.request({ ask: "log", path: script.path });
    this.panels.Log.replaceChildren(...logRows(script.path, log, (spot) => this.report.attempt(this.goTo(spot))));
  }

  private showHistory(script: OpenScript): Promise<void> {
    return this.history.show(
      script.path,
      script.denial ? undefined : (version) => this.saving.rollBack(script, version),
    );
  }

  /** A line of an earlier version is followed to where it stands now. */
  private async goTo({ path, line, version }: Spot): Promise<void> {
    const then = version === undefined ? undefined : await this.link.request({ ask: "read", path, version });
    if (path === this.current?.path) await this.turnTo("Code");
    else await this.open(path);
    if (path !== this.current?.path) return;
    const { view, text } = this.current;
    const now = followLine(then?.text ?? text, text, line);
    const anchor = lineAt(view.state.doc, now.line).from;
    const selection = this.revealing === 0 ? { anchor } : undefined;
    view.dispatch({ selection, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    if (now.changed) this.report.say("plain", `Line ${line} of version ${version} stood here, and has changed since.`);
  }

  private async reveal(spot: Spot): Promise<void> {
    this.revealing++;
    await this.goTo(spot).finally(() => this.revealing--);
  }

  private focus(): void {
    if (this.revealing === 0) this.current?.view.focus();
  }

  /** On a narrow screen the tree takes the place of the script. */
  private showTree(shown: boolean): void {
    this.bar.treeToggle.ariaExpanded = String(this.pane.classList.toggle("with-tree", shown));
  }

  private showStanding(): void {
    if (this.current) this.bar.show(this.current);
    this.debugging.draw();
  }
}
