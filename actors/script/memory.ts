// Keeps the account of one script's memory, against its own limit and its owner's.

import { serialize } from "node:v8";
import type { Vm, VmHost } from "../../src/lua/api.ts";
import { overLimit } from "../../src/protocol/errors.ts";
import type { Owner } from "../../src/protocol/ids.ts";
import { inBackground } from "../../src/protocol/messages.ts";
import type { Cancel } from "../../src/runtime/clock.ts";
import type { Program } from "../../src/sdk/program.ts";
import type { Scope } from "../../src/sdk/scope.ts";
import type { World } from "../../src/world/world.ts";

/** A small script keeps working even when its owner's other objects have used up the quota. */
const ALWAYS_ALLOWED = 128 * 1024;
const SLACK = 64 * 1024;
const AUDIT_MS = 5000;

function declaredBytes({ declared, actions }: Program): number {
  return serialize([declared, actions.map(({ verbs, nouns }) => [verbs, nouns])]).length;
}

export class MemoryAccount {
  /** Live bytes as last measured, with what the server holds for the script. */
  bytes = 0;
  private readonly world: World;
  private readonly owner: Owner;
  private inVm = 0;
  private declared = 0;
  private alwaysAllowed = ALWAYS_ALLOWED;
  private grown = false;
  private cancelAudit: Cancel | undefined;

  constructor(world: World, owner: Owner) {
    this.world = world;
    this.owner = owner;
  }

  /** What the VM itself may hold. */
  allowed(): ReturnType<VmHost<Scope>["memoryAllowed"]> {
    const { limits, quotas } = this.world;
    const limit = quotas.limitOn(this.owner, "memory") ?? "memory_bytes";
    const left = Math.max(this.alwaysAllowed, limits[limit] - quotas.held(this.owner, "memory") + this.bytes);
    const bytes = Math.min(left, limits.memory_bytes) - (this.bytes - this.inVm);
    return { bytes, limit: left < limits.memory_bytes ? limit : "memory_bytes" };
  }

  /** Counts bytes that are held outside the VM, or gives them back. */
  add(bytes: number): void {
    this.world.quotas.add(this.owner, "memory", bytes);
    this.bytes += bytes;
  }

  /** Counts a new program's declarations in place of the old one's. Throws a Refusal if they do not fit. */
  declare(program: Program): void {
    const bytes = declaredBytes(program);
    const { bytes: allowed, limit } = this.allowed();
    if (bytes - this.declared > allowed) throw overLimit("too much is declared", limit, this.world.limits[limit]);
    this.countDeclared(program, bytes);
  }

  countDeclared(program: Program, bytes = declaredBytes(program)): void {
    this.add(bytes - this.declared);
    this.declared = bytes;
  }

  noteLoad(vm: Vm<Scope>): void {
    this.set(vm.memory < SLACK / 2 ? vm.memory : vm.measure());
  }

  /** Measuring walks the whole VM, so it is done only after much has been allocated, or some seconds later. */
  noteSlice(vm: Vm<Scope>, taskEnded: boolean): void {
    // What a task built up is likely to have gone with it.
    if (vm.memory > 1.5 * this.inVm + SLACK || (taskEnded && this.grown)) {
      const before = this.inVm;
      this.set(vm.measure());
      this.grown = !taskEnded && (this.grown || this.inVm > before + SLACK);
    }
    this.auditLater(vm);
  }

  /** Letting go of memory allocates nothing, so only a later look can notice it. */
  auditLater(vm: Vm<Scope>): void {
    if (this.cancelAudit || this.inVm <= SLACK) return;
    const { clock, scheduler } = this.world;
    const runSlice = (): boolean => {
      if (this.cancelAudit) this.set(vm.measure());
      this.cancelAudit = undefined;
      return false;
    };
    this.cancelAudit = clock.after(AUDIT_MS, () =>
      scheduler.submit({ runSlice }, { ...inBackground(), payer: this.owner }),
    );
  }

  /** Measures it now. */
  isOverfull(vm: Vm<Scope>): boolean {
    this.set(vm.measure());
    return this.inVm > this.allowed().bytes;
  }

  /** For a script that no longer counts among its owner's objects, which are what bounds the sum of allowances. */
  endAllowance(): void {
    this.alwaysAllowed = 0;
  }

  close(): void {
    this.cancelAudit?.();
    this.cancelAudit = undefined;
    this.add(-this.bytes);
    this.inVm = this.declared = 0;
  }

  private set(bytes: number): void {
    this.add(bytes - this.inVm);
    this.inVm = bytes;
  }
}
