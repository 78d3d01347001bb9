// Answers handles' questions about fields, cache and attributes.

import { Refusal } from "../../src/protocol/errors.ts";
import type { ActorId } from "../../src/protocol/ids.ts";
import { MAILED, type Source } from "../../src/protocol/ledger.ts";
import type { Cause, Envelope, MessageOf } from "../../src/protocol/messages.ts";
import type { Tier } from "../../src/protocol/object-messages.ts";
import { float, isInteger, MAX_INTEGER, numberOf, type Value } from "../../src/protocol/values.ts";
import { reasonOf } from "../../src/world/agent.ts";
import { demand, denyWriting, isHiddenField, keyspaceOf } from "../../src/world/authority.ts";
import { appraise } from "../../src/world/budget.ts";
import { checkField, goldOf } from "../../src/world/fields.ts";
import type { ObjectRecord } from "./record.ts";
import type { InWorld } from "./roles.ts";

export interface FieldReader {
  field(key: string): Value;
}

/** An object whose fields, cache and attributes handles can reach. */
export interface DataHolder extends InWorld, FieldReader {
  readonly record: ObjectRecord;
  setFields(fields: readonly (readonly [string, Value])[], source: Source): void;
  readOwn(tier: Tier, key: string): Value | undefined;
  refreshCard(): void;
  refreshShort(cause: Cause): Promise<void> | undefined;
}

export function read(
  object: DataHolder,
  { from, message: { tier, key } }: Envelope<MessageOf<"read">>,
): Value | Promise<Value> {
  if (tier === "field") return readField(object, from, key);
  return object.record.read(tier, keyspaceOf(object.world, object.world.ownerOf(from), object.id), key) ?? null;
}

function readField(object: DataHolder, reader: ActorId, key: string): Value | Promise<Value> {
  const { world, id } = object;
  if (!isHiddenField(world, id, key)) return object.field(key);
  if (world.ownerOf(reader) === world.ownerOf(id)) return object.readOwn("field", key) ?? null;
  const appraisal = key === "value" ? appraise(world, id) : undefined;
  return appraisal?.then(() => object.field(key)) ?? object.field(key);
}

export function write(object: DataHolder, envelope: Envelope<MessageOf<"write">>): Promise<void> | undefined {
  object.world.router.work.stepsOf(envelope).once("write", () => change(object, envelope));
  return object.refreshShort(envelope.cause);
}

function change(object: DataHolder, { from, message, cause }: Envelope<MessageOf<"write">>): void {
  const { tier, key, value, seconds } = message;
  demand(denyWriting(object.world, object.world.ownerOf(from), object.id, tier, key));
  if (tier === "field") object.setFields([[key, value]], reasonOf({ id: from, cause }));
  else {
    const written = {
      tier,
      space: keyspaceOf(object.world, object.world.ownerOf(from), object.id),
      key,
      value,
      seconds,
    };
    object.record.checkRoomFor([written]);
    object.record.write(written, false);
  }
}

export async function add(object: DataHolder, envelope: Envelope<MessageOf<"add">>): Promise<Value> {
  const total = object.world.router.work.stepsOf(envelope).once("add", () => increase(object, envelope));
  await object.refreshShort(envelope.cause);
  return total;
}

function increase(object: DataHolder, { from, message: { key, amount }, cause }: Envelope<MessageOf<"add">>): Value {
  demand(denyWriting(object.world, object.world.ownerOf(from), object.id, "field", key));
  const old = object.field(key) ?? 0;
  const total = (numberOf(old) ?? Number.NaN) + (numberOf(amount) ?? 0);
  if (numberOf(old) === undefined) throw new Refusal(`the field ${key} does not hold a number`);
  if (key === "gold" && total < 0) throw new Refusal("there is not enough gold");
  const whole = isInteger(old) && isInteger(amount);
  if (whole && !isInteger(total)) throw new Refusal(`${key} would pass ${total < 0 ? -MAX_INTEGER - 1 : MAX_INTEGER}`);
  const value = checkField(key, whole ? total : float(total));
  object.setFields([[key, value]], reasonOf({ id: from, cause }));
  return isHiddenField(object.world, object.id, key) ? null : value;
}

/** Takes gold from the mail. Gives false if it has been taken already. */
export function credit(object: DataHolder, { gold, mail }: MessageOf<"credit">): boolean {
  const total = checkField("gold", goldOf(object) + gold);
  if (!object.world.mail.accept(mail, object.id)) return false;
  object.record.write({ tier: "field", space: "", key: "gold", value: total, source: MAILED }, false);
  object.refreshCard();
  return true;
}
