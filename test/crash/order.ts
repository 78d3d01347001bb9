// Work that runs side by side could go on in any order after a crash, and the order can decide who strikes first. So a
// run with a crash keeps to the order of the run without, wherever it has the choice.

import { Script } from "../../actors/script/script.ts";
import type { ScriptTask } from "../../actors/script/task.ts";
import type { Cause } from "../../src/protocol/messages.ts";
import type { Mailbox, Post } from "../../src/runtime/mailbox.ts";
import { Scheduler, type Work } from "../../src/runtime/scheduler.ts";
import type { Wrap } from "./wrapper.ts";

export interface Orderer {
  /** Whether there is an order to keep to. */
  readonly isFollowing: boolean;
  /** The lowest goes first. */
  rankOf(piece: string): number;
  /** `piece` is undefined for work whose order does not matter. */
  running(piece: string | undefined): void;
}

interface Ticket {
  readonly work: Work;
  readonly cause: Cause;
}

/** These change nothing, or come only after a crash. */
const UNORDERED = new Set("hear show output view prompt report refresh wake holds rejoin attach".split(" "));
/** It keeps a place in the scheduler's queues for whichever piece is then to go first. */
const STAND_IN: Work = { runSlice: () => false };

export function keepOrder(wrap: Wrap, orderer: () => Orderer): void {
  const turns = new WeakMap<Work, string>();
  const queued = new WeakMap<Scheduler, Ticket[]>();
  let waking: ScriptTask | undefined;

  function nameOf(work: Work): string | undefined {
    const { mailbox, letter } = work as { mailbox?: Mailbox; letter?: Post };
    if (!mailbox || !letter) return turns.get(work);
    if ("reply" in letter) return `a ${letter.reply.status} reply to ${mailbox.id}`;
    const { message, from } = letter;
    if (UNORDERED.has(message.type)) return undefined;
    return `${message.type} ${"name" in message ? message.name : ""} from ${from.split(":", 1)[0] === "session" ? "" : from} to ${mailbox.id}`;
  }

  wrap(Script.prototype, "wake", (_, wake, task: ScriptTask) => {
    waking = task;
    wake();
    waking = undefined;
  });
  wrap(Scheduler.prototype, "enqueue", (scheduler: Scheduler, enqueue, ticket: Ticket) => {
    if (waking) turns.set(ticket.work, `a turn of ${waking.spec.label} in ${waking.id}`);
    if (ticket.work === STAND_IN || !orderer().isFollowing) return enqueue();
    queued.set(scheduler, [...(queued.get(scheduler) ?? []), ticket]);
    return enqueue({ ...ticket, work: STAND_IN });
  });
  wrap(Scheduler.prototype, "run", (scheduler: Scheduler, run, given: Ticket, ms: number, start: number) => {
    const tickets = given.work === STAND_IN ? (queued.get(scheduler) ?? []) : [given];
    const names = tickets.map(({ work }) => nameOf(work));
    const ranks = names.map((name) => (name === undefined || tickets.length === 1 ? -1 : orderer().rankOf(name)));
    const first = ranks.indexOf(Math.min(...ranks));
    orderer().running(names[first]);
    return run(tickets.splice(first, 1)[0], ms, start);
  });
}
