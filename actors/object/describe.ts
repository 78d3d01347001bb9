// What `look` shows of an object. It never waits long for the script.

import { ScriptError } from "../../src/lua/api.ts";
import { pathOf } from "../../src/protocol/ids.ts";
import type { Cause, Envelope, MessageOf } from "../../src/protocol/messages.ts";
import type { Description, Exit } from "../../src/protocol/world.ts";
import type { Cancel } from "../../src/runtime/clock.ts";
import { grammarOf } from "../../src/world/grammar.ts";
import { search } from "../../src/world/matching.ts";
import { cardOf } from "../../src/world/things.ts";
import type { LifeCycle } from "./life-cycle.ts";
import type { ObjectData, TaskStarter } from "./roles.ts";

interface Describable extends ObjectData, TaskStarter {
  readonly lifeCycle: Pick<LifeCycle, "script" | "settling" | "needsRestock" | "restock">;
  lastDescription: string | undefined;
  shortIsStale: boolean;
  exits(): readonly Exit[];
  refreshShort(cause: Cause): Promise<void> | undefined;
}

const LONG_TIMEOUT_MS = 1000;

type Request = Envelope<MessageOf<"describe">>;

export function describe(object: Describable, request: Request): Description | Promise<Description> {
  const { lifeCycle } = object;
  return lifeCycle.settling || lifeCycle.needsRestock
    ? describeOnceReady(object, request)
    : describeNow(object, request);
}

async function describeOnceReady(object: Describable, request: Request): Promise<Description> {
  const { lifeCycle, world } = object;
  if (lifeCycle.settling) await lifeCycle.settling;
  if (lifeCycle.needsRestock && object.declared.objects.every(({ path }) => world.library.source(path))) {
    await lifeCycle.restock(request.cause);
  }
  return describeNow(object, request);
}

/** Uses `long()` if it answers in time, and otherwise the last description that was shown. */
function describeNow(object: Describable, { message, cause }: Request): Description | Promise<Description> {
  const { script } = object.lifeCycle;
  const fn = object.program?.function("long");
  if (!script?.program || script.busy) {
    return fn || !script?.program ? asLastSeen(object) : describedAs(object, object.declared.long ?? "");
  }
  if (!fn) {
    remember(object, object.declared.long ?? "");
    return object.refreshShort(cause)?.then(() => asLastSeen(object)) ?? asLastSeen(object);
  }
  object.shortIsStale = true;
  return new Promise((resolve) => {
    let isAnswered = false;
    let hasReturned = false;
    let cancel: Cancel | undefined;
    const finish = (): void => {
      if (isAnswered) return;
      isAnswered = true;
      cancel?.();
      resolve(asLastSeen(object));
    };
    // Mostly `long()` has returned by then, and needs no timer.
    void Promise.resolve().then(() => {
      if (!hasReturned && !isAnswered) cancel = object.world.clock.after(LONG_TIMEOUT_MS, finish);
    });
    if (object.lastDescription !== undefined) script.whenBusy(finish);
    const task = object.start({
      label: "long",
      fn,
      args: [{ handle: message.viewer }],
      cause,
      quiet: true,
      onParked: finish,
      result(results): void {
        hasReturned = true;
        if (results.type(0) !== "string") {
          throw new ScriptError(`${pathOf(object.id)}: long() should return a string, not ${results.type(0)}`);
        }
        remember(object, results.text(0));
      },
    });
    task.then(finish, finish);
  });
}

function remember(object: Describable, text: string): void {
  if (text === object.lastDescription) return;
  object.lastDescription = text;
  object.lifeCycle.script?.memory.countDescription(text);
}

function asLastSeen(object: Describable): Description {
  const text = object.lastDescription ?? object.record.quarantine?.description ?? object.declared.long ?? "";
  return describedAs(object, text);
}

function describedAs(object: Describable, text: string): Description {
  return { title: cardOf(object.world, object.id).short, text, exits: object.exits() };
}

export function sceneryDescription({ world, declared }: ObjectData, text: string): string | null {
  const scenery = declared.scenery.map((card) => ({ card }));
  const { contenders, form } = search(text, scenery, grammarOf(world.text));
  return form === "all" ? null : (contenders[0]?.card.description ?? null);
}
