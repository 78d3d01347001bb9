// Who is in the game, and through which session, so that a player can carry on after a crash or on another node.

import type { Watches } from "../protocol/debugging.ts";
import { type ActorId, type Owner, WORLD } from "../protocol/ids.ts";
import type { InputMode } from "../protocol/session-messages.ts";
import { copyInto, type Journal } from "../runtime/journal.ts";
import type { Places } from "./places.ts";

/** A player's choosing to use a builder's thing. */
export interface Use {
  readonly owner: Owner;
  readonly time: number;
  /** Until the player does anything else. */
  readonly ongoing: boolean;
}

export interface Login {
  /** Null after a dropped link. */
  readonly session: ActorId | null;
  /** What the next line is meant for. */
  readonly awaits: InputMode | "answer";
  readonly use?: Use;
  /** True while `on_first_login` runs. Until then the player is in no room, and nobody sees them. */
  readonly arriving?: boolean;
  readonly watches?: Watches | undefined;
  /** The version of the places when they entered the game, which gives their place among a room's contents. */
  readonly since?: number;
  /** Their link went down with the whole server. */
  readonly crashed?: boolean | undefined;
}

function afterCrash({ use, since }: Login): Login {
  return { session: null, awaits: "command", use, since, crashed: true };
}

export class Logins {
  /** Those who have a breakpoint or a trace. It is nearly always empty. */
  readonly debuggers = new Map<ActorId, Watches>();
  onWatching: (() => void) | undefined;
  private readonly journal: Journal;
  private readonly places: Places;
  private isForgotten = false;
  private byPlayer = new Map<ActorId, Login>();

  constructor(journal: Journal, places: Places) {
    this.journal = journal;
    this.places = places;
    journal.follow<Login>("logins", (news) => {
      copyInto(this.byPlayer, news);
      for (const { key } of news) this.show(key, true);
    });
  }

  /** Call it once the places are loaded. */
  async load(): Promise<void> {
    this.byPlayer = new Map(await this.journal.scan<Login>("logins"));
    for (const player of this.byPlayer.keys()) this.show(player, true);
    this.places.held.sortContents([...this.places.online].map((player) => this.places.lastRoomOf(player)));
  }

  /** For a server that runs alone and stops cleanly, after which nobody is in the game. */
  forget(): void {
    for (const player of this.byPlayer.keys()) this.journal.delete("logins", player);
    this.isForgotten = true;
  }

  /** For the first node of a cluster to start. Players stay in the game only if the last one did not stop cleanly. */
  beginAfresh(hasCrashed: boolean): void {
    for (const [player, login] of [...this.byPlayer])
      this.put(player, hasCrashed && !login.arriving ? afterCrash(login) : undefined);
  }

  get(player: ActorId): Login | undefined {
    return this.byPlayer.get(player);
  }

  /** Unlike `places.online`, it has the newcomers who are in no room yet. */
  players(): Iterable<ActorId> {
    return this.byPlayer.keys();
  }

  /** Undefined takes the player out of the game. */
  set(player: ActorId, login: Login | undefined): void {
    const old = this.byPlayer.get(player);
    if (old?.session === login?.session && old?.awaits === login?.awaits && login?.arriving === undefined) return;
    const since = this.places.online.has(player) ? old?.since : this.places.nextVersion();
    this.put(player, login && { ...old, ...login, since, crashed: undefined });
  }

  /** The player has chosen to use a thing of this owner's. */
  beginUse(player: ActorId, owner: Owner, time: number): void {
    const login = this.byPlayer.get(player);
    if (owner === WORLD) this.endUse(player);
    else if (login) this.put(player, { ...login, use: { owner, time, ongoing: true } });
  }

  endUse(player: ActorId): void {
    const login = this.byPlayer.get(player);
    if (login?.use?.ongoing) this.put(player, { ...login, use: { ...login.use, ongoing: false } });
  }

  watch(player: ActorId, watches: Watches): void {
    const login = this.byPlayer.get(player);
    const isEmpty = watches.breakpoints.length + watches.traced.length === 0;
    if (login) this.put(player, { ...login, watches: isEmpty ? undefined : watches });
  }

  private put(player: ActorId, login: Login | undefined): void {
    const old = this.byPlayer.get(player);
    if (login) this.byPlayer.set(player, login);
    else this.byPlayer.delete(player);
    if (this.journal.isShared) this.journal.share("logins", player, login);
    else if (!this.isForgotten) this.keepAlone(player, old, login);
    this.show(player, false);
  }

  /** A crash of a server that runs alone drops every link, so little of a login is worth a commit. */
  private keepAlone(player: ActorId, old: Login | undefined, login: Login | undefined): void {
    const [was, is] = [old, login].map((each) => each !== undefined && !each.arriving);
    if (login && is && (!was || old?.use !== login.use)) this.journal.put("logins", player, afterCrash(login));
    else if (was && !is) this.journal.delete("logins", player);
  }

  private show(player: ActorId, elsewhere: boolean): void {
    const watches = this.byPlayer.get(player)?.watches;
    if (watches ? this.debuggers.set(player, watches) : this.debuggers.delete(player)) this.onWatching?.();
    const login = this.byPlayer.get(player);
    const since = login && !login.arriving ? (login.since ?? 0) : undefined;
    if ((since !== undefined) !== this.places.online.has(player)) this.places.setOnline(player, since, elsewhere);
  }
}
