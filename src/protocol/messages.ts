// Everything that can be put in a mailbox, and what travels with it.

import type { DebuggeeReplies, ToDebuggee, ToDebugger } from "./debugging.ts";
import { type ActorId, type Owner, WORLD } from "./ids.ts";
import type { InstanceReplies, ToInstance } from "./instance-messages.ts";
import type { Source } from "./ledger.ts";
import type { ObjectReplies, ToObject } from "./object-messages.ts";
import type { OverseerReplies, ToOverseer } from "./overseer-messages.ts";
import type { PlayerReplies, ToPlayer } from "./player-messages.ts";
import type { KeeperReplies, ToKeeper } from "./row-messages.ts";
import type { FromSession, ToSession } from "./session-messages.ts";
import type { RouteReply, ToRouteHost } from "./web.ts";

export type Message =
  | ToSession
  | FromSession
  | ToObject
  | ToPlayer
  | ToInstance
  | ToOverseer
  | ToKeeper
  | ToRouteHost
  | ToDebuggee
  | ToDebugger;

export type MessageOf<T extends Message["type"]> = Extract<Message, { type: T }>;

type Replies = ObjectReplies &
  PlayerReplies &
  InstanceReplies &
  OverseerReplies &
  DebuggeeReplies &
  KeeperReplies & { web_route: RouteReply };

export type ReplyTo<M extends Message> = M["type"] extends keyof Replies ? Replies[M["type"]] : undefined;

/** What set a piece of work off. Derived work inherits it. */
export interface Cause {
  /** How many tasks stand between this work and its origin. */
  readonly depth: number;
  /** Spent so far by everything with this origin: CPU time, and tasks started far down the chain. */
  readonly usage: {
    ms: number;
    deepTasks: number;
    /** Set on a command once its player has turned to something else. */
    isSuperseded?: boolean;
  };
  /** Whose share of the CPU it runs on. */
  readonly payer: Owner;
  /** Whether the origin is a line that a player just typed. */
  readonly fresh: boolean;
  /** The player whom `self` speaks to. */
  readonly player: ActorId | undefined;
  /** The owner of the thing that this player chose to use, which may therefore answer them. */
  readonly using: Owner | undefined;
  /** The line that asked, on work that may go in the ledger. Derived work does not inherit this. */
  readonly source?: Source;
  /** The player who set it all off, if one did. Unlike `player`, it never changes. */
  readonly typist?: ActorId | undefined;
}

export function typedBy(player: ActorId): Cause {
  return {
    depth: 0,
    usage: { ms: 0, deepTasks: 0 },
    payer: WORLD,
    fresh: true,
    player,
    using: undefined,
    typist: player,
  };
}

export function inBackground(): Cause {
  return {
    depth: 0,
    usage: { ms: 0, deepTasks: 0 },
    payer: WORLD,
    fresh: false,
    player: undefined,
    using: undefined,
    typist: undefined,
  };
}

/** The cause of work that one of this owner's actors does. A builder pays for its own scripts and for whatever they set off. */
export function derive(cause: Cause, owner: Owner): Cause {
  const { depth, usage, payer, fresh, player, using, typist } = cause;
  return { depth: depth + 1, usage, payer: owner === WORLD ? payer : owner, fresh, player, using, typist };
}

export interface Envelope<M extends Message = Message> {
  /** Stamped by the router; the sender's authority follows from it. */
  readonly from: ActorId;
  readonly message: M;
  readonly cause: Cause;
  /** Set when the sender waits for a reply. */
  readonly call: number | undefined;
  /** The node that waits for the reply, once the message has left it. */
  readonly origin?: string;
  /** Its sender is about to change nodes, and cannot until this has been dealt with. */
  readonly pressing?: true;
  /** Set if it must outlast a crash. It is then stored under this id until it has been dealt with. */
  readonly id?: number | undefined;
  /** The actor whose saved work waits for the reply, wherever it then is. */
  readonly waiter?: ActorId | undefined;
  /** Its sender waits no longer once the task that it starts sleeps or asks a question. */
  readonly untilParked?: boolean | undefined;
}

/** These have effects that others count on, so each is dealt with exactly once, whatever crashes. */
export const DURABLE: ReadonlySet<Message["type"]> = new Set<Message["type"]>([
  ...(["hook", "call", "event", "write", "add", "exchange", "swap", "settle_swap", "link"] as const),
  ...(["answer", "abort", "converse", "follow", "conversed", "busy", "interrupt", "moved"] as const),
  ...(["open", "recount", "reset_time_limit", "transfer_all", "close_instance", "run_scenario"] as const),
  ...(["restock", "destroyed", "boot", "perform", "set_row", "replace_row"] as const),
]);

/** These change nothing, so they are simply asked again if a node dies before it has answered. */
export const REPEATABLE: ReadonlySet<Message["type"]> = new Set<Message["type"]>([
  ...(["wake", "read", "exits", "describe", "scenery", "holds"] as const),
  ...(["get_row", "claim_row", "count_rows", "top_rows", "list_rows"] as const),
]);

/** Whether it runs a hook from whose verdict the engine goes on. */
export function decides(message: Message): boolean {
  return message.type === "hook" && (message.name === "on_given" || message.name.startsWith("can_"));
}

/** Why a task that owes a reply will be a while. The debugger's is `own_stop` if its user set the work off. */
export type Parking = "sleep" | "question" | "stop" | "own_stop";

/** The sender of the engine's own messages, which no mailbox refuses. */
export const ENGINE: ActorId = "engine";
