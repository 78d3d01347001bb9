// Counts how often tasks have been resumed without coming to rest, in case they are what ends the process.

import { setImmediate as nextPass } from "node:timers/promises";
import { type ActorId, pathOf } from "../../src/protocol/ids.ts";
import { ENGINE, type Envelope, inBackground } from "../../src/protocol/messages.ts";
import type { Letter } from "../../src/runtime/letter.ts";
import { ignoreCallFailure } from "../../src/world/hooks.ts";
import type { World } from "../../src/world/world.ts";
import type { Resumption } from "./saved-tasks.ts";

/** At this try the tasks that would run at once are ended. At the later one all are dropped, with no `finally`. */
export const GIVE_UP_ON_READY = 4;
export const GIVE_UP_ON_ALL = 6;
/** Tasks that have run this long without resting are not to blame either. */
export const PROBATION_MS = 2000;

/** By world, the last suspect's having had its go. */
const lines = new WeakMap<World, Promise<void>>();

/**
 * Resolves once the try has been committed. Actors that were resuming at the last crash go one at a time, so that only
 * the one to blame goes on counting: the function given lets the next have its go.
 */
export async function countTry(world: World, id: ActorId, saved: Resumption): Promise<() => void> {
  let letNextGo = (): void => {};
  const { script, tries = 0 } = saved.head;
  if (!script || script.isIdle) return letNextGo;
  if (tries > 0) {
    const before = lines.get(world);
    lines.set(
      world,
      new Promise((resolve) => {
        letNextGo = resolve;
      }),
    );
    await before;
  }
  saved.head = { ...saved.head, tries: tries + 1 };
  world.journal.put("tasks", id, saved.head);
  await world.journal.saved();
  return letNextGo;
}

/**
 * Does the same for recovered messages that would start a task, and gives the letters that may be delivered at once.
 * Those that were being delivered at the last two crashes follow one at a time.
 */
export async function screenLetters(world: World, letters: readonly Letter[]): Promise<Letter[]> {
  const { router, journal, scheduler } = world;
  const cleared: Letter[] = [];
  const suspects: Extract<Letter, { to: ActorId }>[] = [];
  for (const letter of letters) {
    if (!("to" in letter) || !startsTask(letter.envelope)) {
      cleared.push(letter);
      continue;
    }
    const { id } = letter.envelope;
    const tries = router.work.triesOf(id);
    if (tries !== undefined && tries >= 2) suspects.push(letter);
    else {
      if (tries !== undefined) router.work.countTry(id);
      cleared.push(letter);
    }
  }
  await journal.saved();
  trySuspects(world, suspects).catch(scheduler.onFault);
  return cleared;
}

function startsTask({ message: { type } }: Envelope): boolean {
  return type === "hook" || type === "call" || type === "event";
}

async function trySuspects(world: World, suspects: readonly Extract<Letter, { to: ActorId }>[]): Promise<void> {
  const { router, journal, reports } = world;
  for (const { to, envelope } of suspects) {
    const { id, call, message } = envelope;
    await router.ask(ENGINE, to, { type: "wake" }, inBackground()).catch(ignoreCallFailure);
    router.work.countTry(id);
    await journal.saved();
    if ((router.work.triesOf(id) ?? 0) < GIVE_UP_ON_READY) router.relay(to, envelope);
    else {
      const what = "name" in message ? message.name : "an event's handler";
      const why = `${what} was not run, since the server went down each time that it began`;
      reports.error(to, `${pathOf(to)}: ${why}`);
      if (call !== undefined) router.reply(envelope, { call, status: "failed", reason: "ended", message: why });
      router.work.finish(id);
    }
    await nextPass();
  }
}
