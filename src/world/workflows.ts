// The engine's work that waits for scripts, as named functions of plain data, so that it can go on after a crash.

import { Refusal } from "../protocol/errors.ts";
import type { ActorId } from "../protocol/ids.ts";
import type { WorkflowCall } from "../protocol/object-messages.ts";
import { type Steps, UNSAVED } from "../runtime/steps.ts";
import type { Agent } from "./agent.ts";

/** A workflow with its arguments. `A` is what it needs of whoever runs it. */
export interface Workflow<A, R> extends WorkflowCall {
  readonly run: (by: A, steps: Steps) => Promise<R>;
}

type Body<A, Args extends unknown[], R> = (by: A, steps: Steps, ...args: Args) => Promise<R>;

const BODIES = new Map<string, Body<never, never, unknown>>();

/**
 * The body may be run again from its start, so whatever it changes it must change in a step. Its name, its arguments and
 * the names of its steps are stored: a later version must still understand them.
 */
export function defineWorkflow<A extends Agent, Args extends unknown[], R>(
  name: string,
  body: Body<A, Args, R>,
): (...args: Args) => Workflow<A, R> {
  if (BODIES.has(name)) throw new Error(`two workflows are named ${name}`);
  BODIES.set(name, body);
  return (...args) => ({ name, args, run: (by, steps) => body(by, steps, ...args) });
}

/** Runs it as a part of `within`, or if that is not saved, as work of the actor's own. */
export function runWorkflow<A extends Agent & { readonly thread?: string }, R>(
  by: A,
  { name, args, run }: Workflow<A, R>,
  within: Steps = UNSAVED,
  actor: ActorId = by.id,
): Promise<R> {
  if (within.isSaved) return within.part(name, (steps) => run(by, steps));
  const message = { type: "workflow", name, args, by: by.id, thread: by.thread, task: undefined } as const;
  return by.world.router.begin(actor, message, by.cause, (steps) => run(by, steps));
}

/** `by` must be of the kind that began it. */
export async function resumeWorkflow(by: Agent, steps: Steps, { name, args }: WorkflowCall): Promise<unknown> {
  const body = BODIES.get(name);
  if (!body) throw new Refusal(`this version of the server cannot finish ${name}`);
  return body(by as never, steps, ...(args as never[] as never & []));
}
