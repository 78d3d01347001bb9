// What a node tells of the actors that are awake on it. All text is plain.

import type { ActorId, Owner, Path } from "./ids.ts";
import type { LimitName } from "./limits.ts";

export interface TaskReport {
  readonly number: number;
  readonly actor: ActorId;
  readonly label: string;
  readonly waitingFor: string | undefined;
  readonly startedAt: number;
  /** The innermost line of Lua. */
  readonly at: string | undefined;
}

export interface UsageReport {
  readonly actor: ActorId;
  readonly cpuMs: number;
  readonly bytes: number;
  readonly tasks: number;
  readonly messages: number;
}

/** How much a builder holds of what one limit bounds. */
export interface QuotaReport {
  readonly owner: Owner;
  readonly limit: LimitName;
  readonly held: number;
}

/** A script's error, or a line that it printed. */
export interface Report {
  readonly kind: "error" | "print";
  readonly actor: ActorId;
  readonly time: number;
  readonly text: string;
  readonly traceback: readonly string[];
  /** For an error: the version that was running, of each script that it names. */
  readonly versions?: Readonly<Record<Path, number>>;
}

/** One try at moving scripts, by the node that makes it. */
export interface MoveAttempt {
  readonly node: string;
  readonly number: number;
}

/** Each question is answered only of what `owner` governs. */
export type ToOverseer =
  | { readonly type: "list_tasks"; readonly owner: Owner; readonly of?: ActorId }
  | { readonly type: "list_usage"; readonly owner: Owner }
  | { readonly type: "inspect"; readonly owner: Owner; readonly id: ActorId }
  /** From another node, which has shown and logged it. */
  | { readonly type: "keep_report"; readonly report: Report }
  /** Answered once the players in these scripts' rooms, but for the mover, are between two commands. */
  | {
      readonly type: "hold_input";
      readonly attempt: MoveAttempt;
      readonly paths: readonly Path[];
      readonly mover?: ActorId;
    }
  /** Follows `hold_input`, and is answered once the actors of its scripts are suspended. Both last until `go_on`. */
  | { readonly type: "stand_still"; readonly attempt: MoveAttempt }
  | { readonly type: "go_on"; readonly attempt: MoveAttempt }
  | { readonly type: "shut_down" };

export interface OverseerReplies {
  list_tasks: readonly TaskReport[];
  /** The heaviest by CPU and by memory, and a total for each owner under the owner's name. */
  list_usage: {
    readonly actors: readonly UsageReport[];
    readonly owners: readonly UsageReport[];
    readonly quotas: readonly QuotaReport[];
  };
  /** Null unless it is awake on this node. */
  inspect: readonly string[] | null;
}

/** Adds up those that have the same name. */
export function totalled(reports: readonly UsageReport[]): UsageReport[] {
  const totals = new Map<string, UsageReport>();
  for (const { actor, cpuMs, bytes, tasks, messages } of reports) {
    const sum = totals.get(actor) ?? { cpuMs: 0, bytes: 0, tasks: 0, messages: 0 };
    totals.set(actor, {
      actor,
      cpuMs: sum.cpuMs + cpuMs,
      bytes: sum.bytes + bytes,
      tasks: sum.tasks + tasks,
      messages: sum.messages + messages,
    });
  }
  return [...totals.values()];
}
