// Tells the players on this node whose clients draw the world that something which they can see has changed.

import { type ActorId, isPlayer } from "../protocol/ids.ts";
import type { Places } from "./places.ts";

/** `room` is its own name, exits and doors. */
export type Change = "room" | "contents" | "carried" | "party" | "plugins";

type Notify = (change: Change) => void;

export class Viewers {
  private readonly places: Places;
  private readonly partyOf: (player: ActorId) => readonly ActorId[];
  private readonly byPlayer = new Map<ActorId, { readonly room: ActorId; readonly notify: Notify }>();
  private readonly byRoom = new Map<ActorId, Set<ActorId>>();

  constructor(places: Places, partyOf: (player: ActorId) => readonly ActorId[]) {
    this.places = places;
    this.partyOf = partyOf;
    places.watch((id) => this.noteThing(id));
    places.watchLeavings((holder) => this.noteHolder(holder));
  }

  /** In place of whatever the player watched before. */
  add(player: ActorId, room: ActorId, notify: Notify): void {
    this.remove(player);
    this.byPlayer.set(player, { room, notify });
    this.byRoom.set(room, (this.byRoom.get(room) ?? new Set<ActorId>()).add(player));
  }

  remove(player: ActorId): void {
    const room = this.byPlayer.get(player)?.room;
    if (room === undefined) return;
    this.byPlayer.delete(player);
    const others = this.byRoom.get(room);
    if (others?.delete(player) && others.size === 0) this.byRoom.delete(room);
  }

  noteRoom(room: ActorId, change: Change): void {
    for (const player of this.byRoom.get(room) ?? []) this.notePlayer(player, change);
  }

  noteEveryone(change: Change): void {
    for (const { notify } of this.byPlayer.values()) notify(change);
  }

  notePlayer(player: ActorId, change: Change): void {
    this.byPlayer.get(player)?.notify(change);
  }

  private noteThing(id: ActorId): void {
    if (this.byPlayer.size === 0) return;
    const holder = this.places.held.get(id)?.parent;
    if (holder) this.noteHolder(holder);
    else this.noteRoom(id, "room");
    if (isPlayer(id)) for (const member of this.partyOf(id)) this.notePlayer(member, "party");
  }

  private noteHolder(holder: ActorId): void {
    if (this.byPlayer.size === 0) return;
    const carrier = this.places.held.carrierOf(holder);
    if (carrier) this.notePlayer(carrier, "carried");
    else this.noteRoom(holder, "contents");
  }
}
