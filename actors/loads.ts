// What each actor that is awake has lately cost its node.

import type { ActorId } from "../src/protocol/ids.ts";
import type { World } from "../src/world/world.ts";
import { WorldObject } from "./object/world-object.ts";
import type { Script } from "./script/script.ts";

/** The engine's own work is not timed, and is taken to be about this much for each letter. */
const LETTER_MS = 0.03;

const counted = new WeakMap<Script, number>();

/** In milliseconds, since this was last asked. */
export function* loadsOf({ router }: World): Iterable<readonly [ActorId, number]> {
  for (const mailbox of router.awake()) {
    const script = mailbox.recipient instanceof WorldObject ? mailbox.recipient.lifeCycle.script : undefined;
    const ms = mailbox.opened * LETTER_MS + (script ? script.cpuMs - (counted.get(script) ?? 0) : 0);
    if (ms === 0) continue;
    mailbox.opened = 0;
    if (script) counted.set(script, script.cpuMs);
    yield [mailbox.id, ms];
  }
}
