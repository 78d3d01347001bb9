// Keeps a client's picture of the room, and its panels, in step with the world.

import type { ActorId } from "../../../src/protocol/ids.ts";
import { type Cause, ENGINE, inBackground } from "../../../src/protocol/messages.ts";
import type { SavedSight } from "../../../src/protocol/saved-player.ts";
import type { Value } from "../../../src/protocol/values.ts";
import type { ExitView, PanelView, RoomView } from "../../../src/protocol/views.ts";
import type { Exit } from "../../../src/protocol/world.ts";
import type { Cancel } from "../../../src/runtime/clock.ts";
import type { Panel } from "../../../src/sdk/program.ts";
import { ignoreCallFailure } from "../../../src/world/hooks.ts";
import { cardOf } from "../../../src/world/things.ts";
import type { Change } from "../../../src/world/viewers.ts";
import type { WorldObject } from "../../object/world-object.ts";
import type { Host } from "../host.ts";
import type { Status } from "../status.ts";
import { Explored } from "./explored.ts";
import { renderPanels } from "./panels.ts";
import { hereView, inventoryView, partyView, roomView } from "./views.ts";

type SightHost = WorldObject & Host & { readonly status: Status; readonly textOnly: boolean };

/** However busy a room is, one player's views are made no more often than this. */
const SHORTEST_GAP_MS = 100;

export class Sight {
  private readonly player: SightHost;
  private explored: Explored | undefined;
  private room: ActorId | undefined;
  private lastRoomView: RoomView | undefined;
  /** The panels' views as last sent, by name. Undefined until the client asks for them. */
  private sent: Map<string, string> | undefined;
  /** Of the plugins' panels when they were last run. */
  private readonly titles = new Set<string>();
  /** What has changed since the views were last made, and which of the player's fields have. */
  private changes = new Set<Change>();
  private fields = new Set<string>();
  private cancelRest: Cancel | undefined;

  constructor(player: SightHost) {
    this.player = player;
  }

  /** The player is being shown this room. Gives the view to go with its text, if their client has a use for one. */
  seeRoom(room: ActorId, title: string, exits: readonly Exit[]): RoomView | undefined {
    const { player } = this;
    if (room !== this.room) this.enter(room, title, exits);
    if (player.textOnly) return undefined;
    this.lastRoomView = roomView(player, room, title, exits);
    this.send(() => hereView(player, room), inBackground());
    return this.lastRoomView;
  }

  /** From now on the client is sent its panels too, beginning with all of them. */
  watch(cause: Cause): Promise<void> {
    this.sent = new Map();
    this.changes = new Set(["room", "contents", "carried", "party"]);
    return this.refresh(cause);
  }

  readonly noteChange = (change: Change): void => {
    const { world, id, textOnly } = this.player;
    // A key that comes or goes changes only the view of a door that is shut.
    const concernsRoom = change === "room" || (change === "carried" && this.lastRoomView?.exits.some(isClosed));
    if (textOnly) world.viewers.remove(id);
    if (textOnly || !(concernsRoom || this.sent)) return;
    this.changes.add(change);
    if (concernsRoom) this.changes.add("room");
    this.refreshSoon();
  };

  noteFields(fields: readonly (readonly [string, Value])[]): void {
    if (!this.sent) return;
    for (const [key] of fields) this.fields.add(key);
    this.refreshSoon();
  }

  save(): SavedSight {
    const { room, lastRoomView, sent, titles } = this;
    return { room, lastRoomView, sent: sent && [...sent], titles: [...titles] };
  }

  /** The session has been shown things by another node, and is now sent whatever has changed since. */
  resume(saved: SavedSight | undefined): void {
    const { player } = this;
    this.room = saved?.room;
    this.lastRoomView = saved?.lastRoomView;
    this.sent = saved?.sent && new Map(saved.sent);
    for (const title of saved?.titles ?? []) this.titles.add(title);
    if (this.room && !player.textOnly) player.world.viewers.add(player.id, this.room, this.noteChange);
    if (this.sent) this.changes = new Set(["contents", "carried", "party"]);
    this.noteChange("room");
  }

  /** The session has gone. */
  close(): void {
    this.player.world.viewers.remove(this.player.id);
    this.cancelRest?.();
    this.room = this.lastRoomView = this.sent = this.explored = this.cancelRest = undefined;
  }

  async refresh(cause: Cause): Promise<void> {
    const { player, changes, fields } = this;
    const room = player.world.places.roomOf(player.id);
    this.changes = new Set();
    this.fields = new Set();
    if (!room || !player.presence.session) return;
    if (changes.has("contents") && this.isIn(room)) this.send(() => hereView(player, room), cause);
    if (changes.has("carried") || fields.has("equipment")) this.send(() => inventoryView(player), cause);
    if (changes.has("party")) this.send(() => partyView(player), cause);
    const allAreDue = changes.has("carried") || changes.has("plugins");
    const isDue = (panel: Panel): boolean => allAreDue || panel.fields.some((key) => fields.has(key));
    const mayBeDue = this.sent && (allAreDue || fields.size > 0);
    const [panels] = await Promise.all([
      mayBeDue ? renderPanels(player, this.titles, isDue, cause) : [],
      changes.has("room") && this.refreshRoom(room, cause),
    ]);
    for (const panel of panels) this.send(() => panel, cause);
  }

  /** False just after a move, when the new room is about to be shown in full. */
  private isIn(room: ActorId): boolean {
    const { world, id, presence } = this.player;
    return presence.session !== undefined && world.places.roomOf(id) === room && (this.room ?? room) === room;
  }

  private enter(room: ActorId, title: string, exits: readonly Exit[]): void {
    const { player } = this;
    this.room = room;
    this.explored ??= new Explored(player);
    this.explored.note(room, title, exits);
    if (!player.textOnly) player.world.viewers.add(player.id, room, this.noteChange);
  }

  private refreshSoon(): void {
    if (this.cancelRest) return;
    const { world, id } = this.player;
    world.router.send(ENGINE, id, { type: "refresh" }, inBackground());
    this.cancelRest = world.clock.after(SHORTEST_GAP_MS, () => {
      this.cancelRest = undefined;
      if (this.changes.size + this.fields.size > 0) this.refreshSoon();
    });
  }

  private async refreshRoom(room: ActorId, cause: Cause): Promise<void> {
    const { player } = this;
    const { world, id } = player;
    const exits = await world.router.ask(id, room, { type: "exits" }, cause).catch(ignoreCallFailure);
    if (!exits || !this.isIn(room)) return;
    const title = cardOf(world, room).short;
    if (!this.room) this.enter(room, title, exits);
    const view = roomView(player, room, title, exits);
    if (this.lastRoomView && summaryOf(view) === summaryOf(this.lastRoomView)) return;
    this.lastRoomView = view;
    this.explored ??= new Explored(player);
    this.explored.note(room, title, exits);
    if (!player.textOnly) player.status.show(view, cause);
  }

  /** Only if the client has asked for its panels, and this one has changed. */
  private send(make: () => PanelView, cause: Cause): void {
    if (!this.sent) return;
    const view = make();
    const name = view.shows === "panel" ? `panel ${view.title}` : view.shows;
    const summary = JSON.stringify(view);
    if (this.sent.get(name) === summary) return;
    this.sent.set(name, summary);
    this.player.status.show(view, cause);
  }
}

/** `words` are left out, so that a mapper is not told of the room again whenever someone walks through it. */
function summaryOf({ name, exits }: RoomView): string {
  return JSON.stringify([name, exits]);
}

function isClosed({ closed }: ExitView): boolean {
  return closed;
}
