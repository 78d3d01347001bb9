// Keeps the account of one VM's memory, against its own limit and its owner's.

import type { Vm, VmHost } from "../../src/lua/api.ts";
import type { Owner } from "../../src/protocol/ids.ts";
import type { Scope } from "../../src/sdk/scope.ts";
import type { World } from "../../src/world/world.ts";

/** A small script keeps working even when its owner's other objects have used up the quota. */
const ALWAYS_ALLOWED = 128 * 1024;
const SLACK = 64 * 1024;

export class MemoryAccount {
  /** Live bytes as last measured. */
  bytes = 0;
  private readonly world: World;
  private readonly owner: Owner;

  constructor(world: World, owner: Owner) {
    this.world = world;
    this.owner = owner;
  }

  allowed(): ReturnType<VmHost<Scope>["memoryAllowed"]> {
    const { limits, quotas } = this.world;
    const limit = quotas.limitOn(this.owner, "memory") ?? "memory_bytes";
    const left = Math.max(ALWAYS_ALLOWED, limits[limit] - quotas.held(this.owner, "memory") + this.bytes);
    return left < limits.memory_bytes ? { bytes: left, limit } : { bytes: limits.memory_bytes, limit: "memory_bytes" };
  }

  /** Measuring walks the whole VM, so it is done only after about as much again has been allocated. */
  noteGrowth(vm: Vm<Scope>): void {
    if (vm.memory > 1.5 * this.bytes + SLACK) this.set(vm.measure());
  }

  /** What a task built up is likely to have gone with it. */
  noteTaskEnd(vm: Vm<Scope>, bytesAtStart: number): void {
    if (this.bytes > 1.5 * bytesAtStart + SLACK) this.set(vm.measure());
  }

  set(bytes: number): void {
    this.world.quotas.add(this.owner, "memory", bytes - this.bytes);
    this.bytes = bytes;
  }
}
