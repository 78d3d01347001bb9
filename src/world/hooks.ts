// Runs other objects' hooks. Cards say who has which, so nobody is woken for a hook they lack.

import { type ActorId, isPlayer } from "../protocol/ids.ts";
import type { Hook } from "../protocol/object-messages.ts";
import { isHandle, type Value } from "../protocol/values.ts";
import { CallFailure, type CallOptions } from "../runtime/calls.ts";
import { type Steps, UNSAVED } from "../runtime/steps.ts";
import { type Agent, askOnce } from "./agent.ts";
import { isAway, isHostOf } from "./authority.ts";
import { marked } from "./marking.ts";
import type { Place } from "./places.ts";
import type { World } from "./world.ts";

/** A slow hook holds a player up for no longer than this, and one that sleeps or asks not at all. */
const BRIEFLY: CallOptions = { deadlineMs: 1000, untilParked: true };

/** Whether the card was made by the script's newest code, and so can be trusted about verbs and hooks. */
export function isCurrent(world: World, place: Place | undefined): place is Place {
  return place !== undefined && place.card.stamp === world.library.stampOf(place.id);
}

export function mayHaveHook(world: World, id: ActorId, name: Hook): boolean {
  const place = world.places.get(id);
  return !isCurrent(world, place) || place.card.hooks.includes(name);
}

/** A hook that cannot refuse, and whose it is. */
export type Notice = readonly [id: ActorId, name: Hook, args: readonly Value[]];

/** Runs a hook that nothing waits for. */
export function notify(by: Agent, id: ActorId, name: Hook, ...about: ActorId[]): void {
  const args = about.map((handle) => ({ handle }));
  if (mayHaveHook(by.world, id, name)) void deliver(by, UNSAVED, [id, name, args]);
}

/** Runs the hooks that `list` gives, side by side. The promise is for those who want what they say to come first. */
export async function notifyAll(by: Agent, steps: Steps, list: () => readonly Notice[]): Promise<void> {
  const notices = steps.once("hooks", () => list().filter(([id, name]) => mayHaveHook(by.world, id, name)));
  await Promise.all(notices.map((notice) => deliver(by, steps, notice)));
}

async function deliver(by: Agent, steps: Steps, [id, name, args]: Notice): Promise<void> {
  const done = askOnce(concerning(by, args), steps, id, { type: "hook", name, args }, BRIEFLY).catch(ignoreCallFailure);
  // Outside its builder's rooms, a thing holds nobody up.
  if (!isAway(by.world, id)) await done;
}

/** Brings an object up to date with its script, creating it if it is new. Never rejects. */
export async function awaken(by: Agent, id: ActorId): Promise<void> {
  await by.world.router.ask(by.id, id, { type: "wake" }, by.cause, BRIEFLY).catch(ignoreCallFailure);
}

/**
 * Asks a `can_` hook. Gives the reason if it refuses. A hook that fails or does not answer refuses too, except
 * `can_leave`, since nobody may be trapped by a broken room.
 */
export async function refusalOf(
  by: Agent & { readonly patience?: CallOptions },
  steps: Steps,
  id: ActorId,
  name: Hook,
  args: readonly Value[],
): Promise<string | undefined> {
  const { world } = by;
  if (!steps.hasTaken(name) && !mayHaveHook(world, id, name)) return undefined;
  const asker = concerning(by, args);
  const { cause } = asker;
  // A builder who could put off the answer could fetch the player in later, from the middle of something else.
  const untilParked =
    name === "can_enter" && cause.player !== undefined && !isHostOf(world, world.ownerOf(id), cause.player);
  const deadlineMs = name === "can_leave" ? world.limits.turn_ms + 1000 : undefined;
  const options = { ...by.patience, deadlineMs, untilParked };
  try {
    const verdict = await askOnce(asker, steps, id, { type: "hook", name, args }, options);
    if (verdict === undefined) return world.text.phrase("script-unanswered");
    const [allowed, reason] = verdict;
    if (allowed !== false) return undefined;
    if (typeof reason !== "string") return world.text.phrase("script-refused");
    return cause.player ? marked(world, id, cause.player, reason) : reason;
  } catch (error) {
    ignoreCallFailure(error);
    if (name === "can_leave" && !(error instanceof CallFailure && error.reason === "ended")) return undefined;
    return world.text.phrase("script-unanswered");
  }
}

/** A hook about a player speaks to that player through `self`, whoever set it off. */
function concerning(by: Agent, args: readonly Value[]): Agent {
  const { world, id, cause } = by;
  for (const arg of args) {
    const player = isHandle(arg) ? arg.handle : "";
    if (isPlayer(player))
      return player === cause.player ? by : { world, id, cause: { ...cause, player, using: undefined } };
  }
  return by;
}

/** A script's failure has already been reported to its owner. */
export function ignoreCallFailure(error: unknown): undefined {
  if (!(error instanceof CallFailure)) throw error;
}
