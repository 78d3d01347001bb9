// Who is in the game, and through which session, so that a player who wakes on another node can carry on.

import type { ActorId } from "../protocol/ids.ts";
import type { InputMode } from "../protocol/session-messages.ts";
import { copyInto, type Journal } from "../runtime/journal.ts";
import type { Places } from "./places.ts";

export interface Login {
  /** Null after a dropped link. */
  readonly session: ActorId | null;
  /** What the next line is meant for. */
  readonly awaits: InputMode | "answer";
}

export class Logins {
  private readonly journal: Journal;
  private readonly places: Places;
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
    this.byPlayer = new Map(await this.journal.shared<Login>("logins"));
    for (const player of this.byPlayer.keys()) this.show(player, true);
  }

  get(player: ActorId): Login | undefined {
    return this.byPlayer.get(player);
  }

  /** Undefined takes the player out of the game. */
  set(player: ActorId, login: Login | undefined): void {
    const old = this.byPlayer.get(player);
    if (old?.session === login?.session && old?.awaits === login?.awaits) return;
    if (login) this.byPlayer.set(player, login);
    else this.byPlayer.delete(player);
    this.journal.share("logins", player, login);
    this.show(player, false);
  }

  private show(player: ActorId, elsewhere: boolean): void {
    const online = this.byPlayer.has(player);
    if (online !== this.places.online.has(player)) this.places.setOnline(player, online, elsewhere);
  }
}
