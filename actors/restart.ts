// Suspends actors when the server stops, or when they are to go to another node.

import { setTimeout as delay } from "node:timers/promises";
import { type ActorId, isPlayer } from "../src/protocol/ids.ts";
import { ENGINE, inBackground } from "../src/protocol/messages.ts";
import type { Departure } from "../src/protocol/nodes.ts";
import type { Mailbox } from "../src/runtime/mailbox.ts";
import { unheeded } from "../src/world/hooks.ts";
import type { World } from "../src/world/world.ts";
import { isQuiet } from "./object/suspension.ts";
import { WorldObject } from "./object/world-object.ts";

type Which = (id: ActorId) => boolean;

/** Whoever asks decides how long to wait. An actor that was passed over could save after it had moved. */
const NO_DEADLINE = { deadlineMs: Number.MAX_SAFE_INTEGER };
const SETTLE_MS = 1000;
const POLL_MS = 5;
/** Each actor looks through every open call, and these are among them. */
const BATCH = 250;

/** Also reaches those who wake meanwhile. */
async function askAll({ router }: World, which: Which, type: "halt" | "suspend"): Promise<void> {
  const asked = new Set<ActorId>();
  const ask = (id: ActorId): Promise<unknown> =>
    router.ask(ENGINE, id, { type }, inBackground(), NO_DEADLINE).catch(unheeded);
  for (;;) {
    const ids = [...router.awake()].map(({ id }) => id).filter((id) => !asked.has(id) && which(id));
    if (ids.length === 0) return;
    for (const id of ids) asked.add(id);
    for (let from = 0; from < ids.length; from += BATCH) await Promise.all(ids.slice(from, from + BATCH).map(ask));
  }
}

/** All are halted before any is suspended, so that a `finally` can still reach the others. */
export async function suspendAll(world: World, settle: (ms: number) => Promise<unknown>): Promise<void> {
  await settle(SETTLE_MS);
  await askAll(world, () => true, "halt");
  await settle(SETTLE_MS);
  await askAll(world, () => true, "suspend");
}

/** The rest of the world goes on. These are being given no new work. */
export async function suspendSome(world: World, { includes: which, keepStep, seal }: Departure): Promise<void> {
  const commandsFinished = async (): Promise<void> => {
    const players = [...world.router.awake()].filter(({ id }) => isPlayer(id) && which(id));
    for (let waited = 0; waited < SETTLE_MS && !players.every(({ idle }) => idle); waited += POLL_MS)
      await delay(POLL_MS);
  };
  await commandsFinished();
  await askAll(world, which, "halt");
  // Halting one actor can start a `finally` in another, on any node.
  if (await keepStep()) {
    await askAll(world, which, "halt");
    await keepStep();
  }
  await commandsFinished();
  // Once they are sealed off, a task that is between two long waits could not reach the next.
  const isStirring = ({ id, recipient, hasUnopened }: Mailbox): boolean =>
    which(id) && (hasUnopened || (recipient instanceof WorldObject && !isQuiet(recipient)));
  const end = performance.now() + SETTLE_MS;
  while ([...world.router.awake()].some(isStirring) && performance.now() < end) await delay(POLL_MS);
  seal();
  await askAll(world, which, "suspend");
}

/** Drops what is left in memory of suspended actors. */
export function forgetSome({ router, attributes }: World, which: Which): void {
  for (const { id } of router.awake()) if (which(id)) router.detach(id);
  for (const id of attributes.keys()) if (which(id)) attributes.delete(id);
}
