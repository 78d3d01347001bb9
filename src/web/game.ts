// The game page: passes what the server sends to the part that shows it.

import { hasRole } from "../protocol/accounts.ts";
import type { FrameView } from "../protocol/frames.ts";
import { pathOf } from "../protocol/ids.ts";
import type { RoomView } from "../protocol/views.ts";
import { complete } from "./completion.ts";
import { Dock } from "./dock.ts";
import { byId } from "./dom.ts";
import { EditorPane } from "./editor-pane.ts";
import { nameGauges, showClock, showVitals } from "./gauges.ts";
import { Link, type LinkState, type Output } from "./link.ts";
import { MapPanel } from "./map/map-panel.ts";
import { recall, remember } from "./memory.ts";
import { Menu } from "./panels/menu.ts";
import { Panels } from "./panels/panels.ts";
import { directionWord, phrase } from "./phrases.ts";
import { Scrollback } from "./scrollback.ts";

const STATES: Record<LinkState, string> = {
  connecting: phrase("page-link-connecting"),
  open: "",
  lost: phrase("page-link-lost"),
  ended: phrase("page-link-ended"),
};
const ENTRIES_REMEMBERED = 200;

export class Game {
  private readonly scrollback = new Scrollback();
  private readonly link = new Link({
    output: (frame) => this.show(frame),
    changed: (state) => this.linkChanged(state),
    stalled: (isStalled) => this.showStall(isStalled),
  });
  private readonly dock = new Dock({
    link: this.link,
    scrollback: this.scrollback,
    player: () => (this.loggedIn ? this.player : undefined),
    exits: () => this.room?.exits ?? [],
    complete: (typed) => {
      const exits = this.room?.exits.map(({ direction }) => directionWord(direction)) ?? [];
      return complete(typed, [...this.verbs, ...exits], [...(this.room?.words ?? []), ...exits]);
    },
  });
  private readonly editor = new EditorPane({
    link: this.link,
    here: () => this.room && pathOf(this.room.id),
    note: (text) => this.note(text),
    focusGame: () => this.dock.commandLine.focus(),
  });
  private readonly map = new MapPanel({
    link: this.link,
    command: (line) => this.dock.command(line),
    note: (text) => this.note(text),
  });
  private readonly menu = new Menu(this.link);
  private readonly panels = new Panels({ player: () => this.player, hasVerb: (verb) => this.verbs.includes(verb) });
  private player = recall("player");
  private loggedIn = false;
  /** Whether this connection has had a prompt. */
  private prompted = false;
  private room: RoomView | undefined;
  private health: number | undefined;
  private verbs: readonly string[] = [];

  start(): void {
    for (const entry of recall("entries") ?? []) this.scrollback.add(entry);
    this.scrollback.endOutput();
    this.dock.commandLine.history = [...(recall("history") ?? [])];
    this.connect();
  }

  connect(): void {
    this.link.connect();
    this.dock.commandLine.focus();
  }

  /** Before the page goes away. Whoever has logged out leaves no story behind. */
  store(): void {
    const staying = recall("token") !== undefined;
    remember("entries", staying ? this.scrollback.entries.slice(-ENTRIES_REMEMBERED) : null);
    remember("history", staying ? this.dock.commandLine.history : null);
    this.panels.store(staying);
  }

  private note(text: string): void {
    this.scrollback.add({ kind: "note", runs: [{ text }] });
  }

  private show({ messages, rooms = [], views, prompt }: Output): void {
    if (prompt?.form?.kind === "login" && !this.prompted) this.forgetStory();
    for (const [index, runs] of messages.entries()) {
      const room = rooms.find(({ at }) => at === index);
      this.scrollback.add(room ? { kind: "room", runs, lists: room.lists } : { kind: "told", runs });
    }
    // A busy server may send one command's output in several frames, and only the last has a prompt.
    if (prompt) this.scrollback.endOutput();
    if (messages.length > 0) this.map.walker.hear();
    for (const view of views) this.showView(view);
    if (prompt) this.prompted = true;
    if (prompt && !this.loggedIn) this.hidePlayer();
    if (prompt?.choices.length) this.map.walker.stop();
    this.dock.show(prompt);
  }

  /** Whoever logs in next may be someone else. */
  private forgetStory(): void {
    this.scrollback.clear();
    this.dock.forget();
    this.panels.forget();
    showVitals({});
  }

  private showView(view: FrameView): void {
    switch (view.shows) {
      case "player":
        this.welcome(view.name);
        this.editor.allow(hasRole(view.role, "builder"));
        break;
      case "room":
        if (view.id !== this.room?.id) this.menu.close();
        this.room = view;
        this.map.show(view);
        break;
      case "verbs":
        this.verbs = view.verbs;
        break;
      case "gauges":
        nameGauges(view.gauges);
        break;
      case "vitals":
        if ((view.vitals.hp ?? 0) < (this.health ?? 0)) this.map.walker.stop(phrase("page-walk-hurt"));
        this.health = view.vitals.hp;
        showVitals(view.vitals);
        break;
      case "clock":
        showClock(view.secondsLeft);
        break;
      case "gmcp":
        break;
      case "speech":
      case "here":
      case "inventory":
      case "party":
      case "panel":
        this.panels.show(view);
        break;
      default:
        this.editor.showView(view);
    }
  }

  private welcome(name: string): void {
    if (name !== this.player) this.editor.forget();
    this.player = name;
    this.loggedIn = true;
    remember("player", name);
    byId("player").textContent = name;
    byId("sidebar").hidden = false;
    // If the link breaks first, the next login asks again.
    this.link.request({ ask: "watch" }).catch(() => {});
  }

  private hidePlayer(): void {
    this.room = undefined;
    this.verbs = [];
    this.editor.allow(false);
    byId("sidebar").hidden = true;
  }

  private linkChanged(state: LinkState): void {
    byId("link-state").textContent = STATES[state];
    byId("reconnect").hidden = state !== "ended";
    if (state === "lost" && this.prompted) this.note(phrase("page-link-lost-note"));
    if (state === "ended" && this.loggedIn) byId("reconnect").focus();
    this.dock.linkChanged(state);
    this.map.forget();
    this.menu.close();
    this.loggedIn = this.prompted = false;
    showClock(null);
  }

  private showStall(stalled: boolean): void {
    byId("link-state").textContent = stalled ? phrase("page-link-stalled") : "";
    this.dock.showStall(stalled);
  }
}
