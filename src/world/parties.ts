// Who is with whom. Parties last only while their members are in the game.

import type { ActorId } from "../protocol/ids.ts";

export class Parties {
  /** Members in order of joining. The first leads. */
  private readonly byMember = new Map<ActorId, ActorId[]>();
  /** For each player, who has invited them, latest last. */
  private readonly invitations = new Map<ActorId, Set<ActorId>>();

  /** A lone player is a party of one. */
  of(player: ActorId): readonly ActorId[] {
    return this.byMember.get(player) ?? [player];
  }

  invite(leader: ActorId, guest: ActorId): void {
    const inviters = this.invitations.get(guest) ?? new Set();
    inviters.delete(leader);
    this.invitations.set(guest, inviters.add(leader));
  }

  /** Those whose invitations still stand, latest first. */
  invitersOf(guest: ActorId): ActorId[] {
    return [...(this.invitations.get(guest) ?? [])].filter((inviter) => this.of(inviter)[0] === inviter).reverse();
  }

  join(guest: ActorId, leader: ActorId): void {
    const members = [...this.of(leader), guest];
    for (const member of members) this.byMember.set(member, members);
    this.invitations.delete(guest);
  }

  /** Gives those who are left. */
  leave(player: ActorId): readonly ActorId[] {
    const rest = this.of(player).filter((member) => member !== player);
    this.byMember.delete(player);
    for (const member of rest) {
      if (rest.length > 1) this.byMember.set(member, rest);
      else this.byMember.delete(member);
    }
    return rest;
  }

  /** Also withdraws invitations to and from them. */
  forget(player: ActorId): readonly ActorId[] {
    this.invitations.delete(player);
    for (const [guest, inviters] of this.invitations)
      if (inviters.delete(player) && inviters.size === 0) this.invitations.delete(guest);
    return this.leave(player);
  }
}
