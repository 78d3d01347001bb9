// Deletes what the store holds about a deleted account, apart from its player's place in the world.

import type { Registry } from "../accounts/changes.ts";
import type { ActorId } from "../protocol/ids.ts";
import { deleteAll } from "../runtime/trimming.ts";
import { missedPrefix } from "./missed.ts";

export async function erasePersonalData({ journal, admission }: Registry, player: ActorId): Promise<void> {
  await admission.visits.forget(player);
  await deleteAll(journal, "drafts", `${player} `);
  // These are the rooms on the player's map.
  await deleteAll(journal, "objects", `${player} `);
  await deleteAll(journal, "world", missedPrefix(player));
}
