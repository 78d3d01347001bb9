// Decides whether one object may take on another task, and keeps the count.

import { overLimit } from "../../src/protocol/errors.ts";
import { type Owner, WORLD } from "../../src/protocol/ids.ts";
import type { Cause, Envelope } from "../../src/protocol/messages.ts";
import { sizeOf } from "../../src/protocol/values.ts";
import type { World } from "../../src/world/world.ts";

/** What one task takes up. */
export interface Claim {
  readonly payer: Owner;
  /** Whether a builder other than the object's owner asked for it. */
  readonly guest: boolean;
  /** The arguments in its message, which is kept for as long as it runs. */
  readonly bytes: number;
}

/** Where a task comes from: a message, another task, or neither. */
interface Origin {
  readonly envelope?: Envelope;
  readonly parent?: { readonly claim: Claim };
}

/** Guests leave half the tasks to others, and half the memory, as values take up to 16 times their size in Lua. */
const GUEST_TASKS = 1 / 2;
const GUEST_BYTES = 1 / 32;

export function claimOf({ ownerOf }: World, { envelope, parent }: Origin, { payer }: Cause, owner: Owner): Claim {
  const asker = envelope ? ownerOf(envelope.from) : owner;
  const guest = parent?.claim.guest ?? (asker !== WORLD && asker !== owner);
  const message = envelope?.message;
  return {
    payer,
    guest,
    bytes: message?.type === "hook" || message?.type === "call" ? sizeOf({ table: message.args }) : 0,
  };
}

export class Admission {
  private readonly world: World;
  private tasks = 0;
  private guestTasks = 0;
  private guestBytes = 0;

  constructor(world: World) {
    this.world = world;
  }

  /** Throws a Refusal if there is no room for the task. */
  check({ payer, guest, bytes }: Claim): void {
    const { tasks, memory_bytes } = this.world.limits;
    if (this.tasks >= tasks) throw overLimit("too many tasks", "tasks", tasks);
    if (guest && this.guestTasks >= tasks * GUEST_TASKS) {
      throw overLimit("too many tasks for other owners", "tasks", tasks);
    }
    if (guest && this.guestBytes + bytes > memory_bytes * GUEST_BYTES) {
      throw overLimit("too much data from other owners", "memory_bytes", memory_bytes);
    }
    this.world.quotas.check(payer, "tasks", 1);
  }

  /** Counts tasks against the limits, or releases them if `tasks` is negative. */
  count({ payer, guest, bytes }: Claim, tasks: number): void {
    this.tasks += tasks;
    this.world.quotas.add(payer, "tasks", tasks);
    if (!guest) return;
    this.guestTasks += tasks;
    this.guestBytes += tasks * bytes;
  }
}
