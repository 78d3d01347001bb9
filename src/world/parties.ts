// Who is with whom. Parties last only while their members are in the game. Changing them needs `journal.exclusive`.

import type { ActorId } from "../protocol/ids.ts";
import { copyInto, type Journal } from "../runtime/journal.ts";

interface Ties {
  /** In order of joining. The first leads. */
  readonly members: readonly ActorId[];
  /** Who has invited this player, latest last. */
  readonly inviters: readonly ActorId[];
}

export class Parties {
  private readonly journal: Journal;
  private byPlayer = new Map<ActorId, Ties>();

  constructor(journal: Journal) {
    this.journal = journal;
    journal.follow<Ties>("parties", (news) => copyInto(this.byPlayer, news));
  }

  async load(): Promise<void> {
    this.byPlayer = new Map(await this.journal.shared<Ties>("parties"));
  }

  /** A lone player is a party of one. */
  of(player: ActorId): readonly ActorId[] {
    return this.tiesOf(player).members;
  }

  invite(leader: ActorId, guest: ActorId): void {
    this.change(guest, { inviters: [...without(this.tiesOf(guest).inviters, leader), leader] });
  }

  /** Those whose invitations still stand, latest first. */
  invitersOf(guest: ActorId): ActorId[] {
    return this.tiesOf(guest)
      .inviters.filter((inviter) => this.of(inviter)[0] === inviter)
      .reverse();
  }

  join(guest: ActorId, leader: ActorId): void {
    const members = [...this.of(leader), guest];
    for (const member of members) this.change(member, { members });
    this.change(guest, { inviters: [] });
  }

  /** Gives those who are left. */
  leave(player: ActorId): readonly ActorId[] {
    const members = without(this.of(player), player);
    this.change(player, { members: [player] });
    for (const member of members) this.change(member, { members });
    return members;
  }

  /** Also withdraws invitations to and from them. */
  forget(player: ActorId): readonly ActorId[] {
    this.change(player, { inviters: [] });
    for (const [guest, { inviters }] of this.byPlayer) {
      if (inviters.includes(player)) this.change(guest, { inviters: without(inviters, player) });
    }
    return this.leave(player);
  }

  private tiesOf(player: ActorId): Ties {
    return this.byPlayer.get(player) ?? { members: [player], inviters: [] };
  }

  private change(player: ActorId, change: Partial<Ties>): void {
    const ties = { ...this.tiesOf(player), ...change };
    if (ties.members.length > 1 || ties.inviters.length > 0) {
      this.byPlayer.set(player, ties);
      this.journal.share("parties", player, ties);
    } else if (this.byPlayer.delete(player)) this.journal.share("parties", player, undefined);
  }
}

function without(players: readonly ActorId[], player: ActorId): ActorId[] {
  return players.filter((other) => other !== player);
}
