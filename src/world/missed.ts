// Words for a player who is not there to read them, which are saved until the player comes back.

import { randomUUID } from "node:crypto";
import type { ActorId } from "../protocol/ids.ts";
import type { Agent } from "./agent.ts";
import { tell } from "./speech.ts";
import type { World } from "./world.ts";

export interface Missed {
  readonly text: string;
  /** Given if it is a tell. */
  readonly teller?: ActorId;
}

export function missedPrefix(player: ActorId): string {
  return `missed ${player} `;
}

function sortable(number: number): string {
  return String(Math.floor(number)).padStart(16, "0");
}

/** False for a player who is logged out, or whose link has dropped. */
export function isConnected({ logins }: World, player: ActorId): boolean {
  return Boolean(logins.get(player)?.session);
}

/**
 * Call it in the same `journal.exclusive` step as `isConnected`, so that no login can come between the two.
 * `position` orders those that are kept in one millisecond.
 */
export function keepMissed({ journal, clock }: World, player: ActorId, missed: Missed, position = 0): void {
  journal.put("world", `${missedPrefix(player)}${sortable(clock.now())} ${sortable(position)} ${randomUUID()}`, missed);
}

/** It needs `journal.exclusive`. */
export function tellOrKeep(by: Agent, player: ActorId, text: string): void {
  if (isConnected(by.world, player)) tell(by, player, text);
  else keepMissed(by.world, player, { text });
}

/** Oldest first. */
export function missedBy({ journal }: World, player: ActorId): Promise<[key: string, missed: Missed][]> {
  return journal.scan<Missed>("world", missedPrefix(player));
}

export function dropMissed({ journal }: World, key: string): void {
  journal.delete("world", key);
}
