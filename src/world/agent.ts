// Who is acting on the world, and why.

import { type ActorId, isPlayer, pathOf } from "../protocol/ids.ts";
import { BY_SERVER } from "../protocol/ledger.ts";
import type { Cause, Message, ReplyTo } from "../protocol/messages.ts";
import type { CallOptions } from "../runtime/calls.ts";
import type { Steps } from "../runtime/steps.ts";
import type { Reason } from "./ledger.ts";
import type { World } from "./world.ts";

/** An actor in the middle of doing something. */
export interface Agent {
  readonly world: World;
  readonly id: ActorId;
  readonly cause: Cause;
}

/** Asks as one of these steps, so that a crash neither loses the request nor repeats it. */
export function askOnce<M extends Message>(
  { world, id, cause }: Agent,
  steps: Steps,
  to: ActorId,
  message: M,
  options?: CallOptions,
): Promise<ReplyTo<M>> {
  const name = message.type === "hook" ? message.name : message.type;
  return steps.ask(name, options, (terms) => world.router.ask(id, to, message, cause, terms));
}

/** What the ledger is to say of a change that this actor asks for. */
export function reasonOf({ id, cause: { source, payer } }: Pick<Agent, "id" | "cause">): Reason {
  if (source) return { script: source.script, via: source.via, payer };
  return { script: isPlayer(id) ? id : id.startsWith("/") ? pathOf(id) : BY_SERVER.script, payer };
}
