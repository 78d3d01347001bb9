// Deletes what the store holds about a deleted account, apart from its player's place in the world.

import type { Registry } from "../accounts/changes.ts";
import type { ActorId } from "../protocol/ids.ts";
import { deleteBefore } from "../runtime/trimming.ts";
import { missedPrefix } from "./missed.ts";

const LAST_CHARACTER = "\u{10ffff}";

export async function erasePersonalData({ journal, admission }: Registry, player: ActorId): Promise<void> {
  await admission.visits.forget(player);
  for (const [collection, prefix] of [
    ["drafts", `${player} `],
    // The rooms on the player's map.
    ["objects", `${player} `],
    ["world", missedPrefix(player)],
  ] as const)
    await deleteBefore(journal, collection, prefix, prefix + LAST_CHARACTER);
}
