// What `look` shows of an object. It never waits long for the script.

import { ScriptError } from "../../src/lua/api.ts";
import { pathOf } from "../../src/protocol/ids.ts";
import type { Envelope, MessageOf } from "../../src/protocol/messages.ts";
import { likeness, withoutArticle, wordsOf } from "../../src/world/matching.ts";
import type { WorldObject } from "./world-object.ts";

const PATIENCE_MS = 1000;

/** From `long()` if it answers in time, and otherwise as it was last seen. */
export function longDescription(
  object: WorldObject,
  envelope: Envelope<MessageOf<"describe">>,
): string | Promise<string> {
  const { script } = object.lifeCycle;
  const fn = object.program?.function("long");
  const asLastSeen = (): string =>
    object.lastDescription ?? object.record.quarantine?.description ?? object.declared.long ?? "";
  if (!script?.program || script.busy) return fn || !script?.program ? asLastSeen() : (object.declared.long ?? "");
  if (!fn) {
    object.lastDescription = object.declared.long ?? "";
    return object.refreshShort(envelope.cause)?.then(asLastSeen) ?? asLastSeen();
  }
  object.shortIsStale = true;
  return new Promise((resolve) => {
    const finish = (): void => {
      cancel();
      resolve(asLastSeen());
    };
    const cancel = object.world.clock.after(PATIENCE_MS, finish);
    if (object.lastDescription !== undefined) script.whenBusy(finish);
    const task = object.start({
      label: "long",
      fn,
      args: [{ handle: envelope.message.viewer }],
      cause: envelope.cause,
      quiet: true,
      onParked: finish,
      result(results): void {
        if (results.type(0) !== "string") {
          throw new ScriptError(`${pathOf(object.id)}: long() should return a string, not ${results.type(0)}`);
        }
        object.lastDescription = results.text(0);
      },
    });
    task.then(finish, finish);
  });
}

export function sceneryDescription({ declared }: WorldObject, text: string): string | null {
  const words = withoutArticle(wordsOf(text));
  let best = { score: 0, description: null as string | null };
  for (const { keywords, description } of declared.scenery) {
    const score = likeness(words, keywords);
    if (score > best.score) best = { score, description };
  }
  return best.description;
}
