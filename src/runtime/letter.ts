// A message or a reply, with whom it is for.

import type { ActorId } from "../protocol/ids.ts";
import type { Cause, Envelope } from "../protocol/messages.ts";
import type { Reply } from "./calls.ts";

/** Whom a reply is for. */
export type Caller = Pick<Envelope, "from" | "cause" | "origin" | "waiter">;

export type Letter =
  { readonly to: ActorId; readonly envelope: Envelope } | { readonly caller: Caller; readonly reply: Reply };

export function addresseeOf(letter: Letter): ActorId {
  return "to" in letter ? letter.to : letter.caller.from;
}

export function causeOf(letter: Letter): Cause {
  return "to" in letter ? letter.envelope.cause : letter.caller.cause;
}

/** Undefined unless it must outlast a crash. */
export function idOf(letter: Letter): number | undefined {
  return "to" in letter ? letter.envelope.id : letter.reply.id;
}
