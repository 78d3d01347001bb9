// What a player has under way besides tasks, as plain data and back.

import type { Cause } from "../../src/protocol/messages.ts";
import type { SavedPlayer } from "../../src/protocol/saved-player.ts";
import type { Absence } from "./absence.ts";
import type { Activity } from "./activity.ts";
import type { Conversation } from "./conversation.ts";
import { type Linked, saveLink } from "./link.ts";

interface Parts extends Linked {
  readonly absence: Absence;
  readonly activity: Activity;
  readonly conversation: Conversation;
}

/** Null if there is nothing to keep. */
export function savePlayer(player: Parts, isOrderly: boolean): SavedPlayer | null {
  const { world, id, presence, absence, activity, conversation } = player;
  const keepsAttributes = presence.online || absence.isAwaited;
  const saved: SavedPlayer = {
    conversation: conversation.save(),
    activity: activity.save(),
    attributes: keepsAttributes ? [...(world.attributes.get(id) ?? [])] : [],
    cutShort: absence.cutShort,
    isOrderly,
    link: isOrderly ? saveLink(player) : undefined,
  };
  return saved.conversation || saved.activity || saved.attributes.length > 0 || saved.cutShort || saved.link
    ? saved
    : null;
}

/** Undefined stands for a record that cannot be used. */
export function restorePlayer(player: Parts, saved: SavedPlayer | undefined, cause: Cause): void {
  player.absence.begin(saved?.cutShort ?? true);
  if (!saved) return;
  if (saved.attributes.length > 0) player.world.attributes.set(player.id, new Map(saved.attributes));
  if (saved.activity) player.activity.restore(saved.activity);
  if (saved.conversation) player.conversation.restore(saved.conversation, cause);
  player.conversation.mayBeUnseen = !saved.isOrderly;
}
