// Keeps the account of one script's memory, against its own limit and its owner's.

import type { Code, Vm, VmHost } from "../../src/lua/api.ts";
import { overLimit } from "../../src/protocol/errors.ts";
import { type Owner, WORLD } from "../../src/protocol/ids.ts";
import { inBackground } from "../../src/protocol/messages.ts";
import type { Cancel } from "../../src/runtime/clock.ts";
import { heapBytes } from "../../src/runtime/heap.ts";
import { isWorldCode } from "../../src/sdk/chunks.ts";
import type { Program } from "../../src/sdk/program.ts";
import type { Scope } from "../../src/sdk/scope.ts";
import type { World } from "../../src/world/world.ts";
import { HeldCode, isHeld } from "./held-code.ts";

/** A small script keeps working even when its owner's other objects have used up the quota. */
const ALWAYS_ALLOWED = 128 * 1024;
/** How far beyond the quota all of one builder's small scripts may go together. */
const OVERDRAFT = 1 / 2;
/** What may go unmeasured in one VM. A builder's thousand objects must not add up to much. */
const SLACK = { world: 64 * 1024, builder: 16 * 1024 };
const AUDIT_MS = 5000;
/** The cost of one deferred effect: a closure, and the message that it will send. */
const EFFECT_BYTES = 200;

export class MemoryAccount {
  /** Live bytes as last measured, with what the server holds for the script. Code is left out, as VMs share it. */
  bytes = 0;
  private readonly world: World;
  private readonly owner: Owner;
  private readonly script: { programs(): Iterable<Program> };
  private code: HeldCode | undefined;
  private inVm = 0;
  private declared = 0;
  private description = 0;
  private unsent = 0;
  private alwaysAllowed = ALWAYS_ALLOWED;
  private grown = false;
  private cancelAudit: Cancel | undefined;

  constructor(world: World, owner: Owner, script: MemoryAccount["script"]) {
    this.world = world;
    this.owner = owner;
    this.script = script;
  }

  /** What the VM itself may hold. */
  allowed(): ReturnType<VmHost<Scope>["memoryAllowed"]> {
    const { limits, quotas } = this.world;
    const limit = quotas.limitOn(this.owner, "memory") ?? "memory_bytes";
    const left = this.leftOfQuota();
    const bytes = Math.min(left, limits.memory_bytes) - (this.bytes - this.inVm);
    return { bytes, limit: left < limits.memory_bytes ? limit : "memory_bytes" };
  }

  /** Counts bytes that are held outside the VM, or gives them back. */
  add(bytes: number): void {
    if (bytes === 0) return;
    this.world.quotas.add(this.owner, "memory", bytes);
    this.bytes += bytes;
  }

  /** Counts a builder's code for as long as the VM can reach it. Throws a Refusal if it does not fit. */
  useCode(chunk: Code): void {
    if (this.owner === WORLD || isWorldCode(this.world, chunk)) return;
    const { quotas, limits } = this.world;
    if (!isHeld(chunk) && chunk.bytes > this.leftOfQuota() - this.bytes) {
      throw overLimit("out of memory for its code", "builder_memory_bytes", limits.builder_memory_bytes);
    }
    this.code ??= new HeldCode(quotas, this.owner);
    this.code.add(chunk);
    this.grown = true;
  }

  /** A builder's code may grow only into the first half of the quota, so that speed is not what uses it up. */
  growCode(chunk: Code, bytes: number): boolean {
    if (this.owner === WORLD || isWorldCode(this.world, chunk)) return true;
    const { quotas, limits } = this.world;
    const hasRoom = quotas.held(this.owner, "memory") + bytes <= limits.builder_memory_bytes / 2;
    return hasRoom && (this.code?.grow(chunk, bytes) ?? false);
  }

  /** Throws a Refusal if a new program's declarations do not fit in place of the old one's. */
  checkDeclared(program: Program, old: Program | undefined): void {
    const { bytes: allowed, limit } = this.allowed();
    if (program.bytes - (old?.bytes ?? 0) > Math.max(0, allowed))
      throw overLimit("too much is declared", limit, this.world.limits[limit]);
  }

  countDeclared(...programs: readonly Program[]): void {
    const bytes = programs.reduce((sum, program) => sum + program.bytes, 0);
    this.add(bytes - this.declared);
    this.declared = bytes;
  }

  /** Counts the text that stands in for `long()` while the script is busy. */
  countDescription(text: string | undefined): void {
    const bytes = heapBytes(text);
    this.add(bytes - this.description);
    this.description = bytes;
  }

  /** Counts what a builder's turn holds back until it ends. Throws a Refusal if it does not fit. */
  countUnsent(held: number): void {
    if (this.owner === WORLD) return;
    const bytes = EFFECT_BYTES + held;
    const { bytes: allowed, limit } = this.allowed();
    if (this.inVm + bytes > allowed) throw overLimit("too much is waiting to be sent", limit, this.world.limits[limit]);
    this.add(bytes);
    this.unsent += bytes;
  }

  turnEnded(): void {
    this.add(-this.unsent);
    this.unsent = 0;
  }

  noteLoad(vm: Vm<Scope>): void {
    const isNewAndSmall = this.inVm === 0 && vm.memory < SLACK.world / 2;
    if (isNewAndSmall) this.set(vm.memory);
    else this.measure(vm);
  }

  /** Measuring walks the whole VM, so it is done only after much has been allocated, or some seconds later. */
  noteSlice(vm: Vm<Scope>, taskEnded: boolean): void {
    // What a task built up is likely to have gone with it.
    if (vm.memory > this.nextMeasuringAt || (taskEnded && this.grown)) {
      const before = this.inVm;
      this.measure(vm);
      this.grown = !taskEnded && (this.grown || this.inVm > before + this.slack);
    }
    this.auditLater(vm);
  }

  /** Letting go of memory allocates nothing, so only a later look can notice it. */
  auditLater(vm: Vm<Scope>): void {
    if (this.cancelAudit || (!this.code && this.inVm + this.declared <= this.slack)) return;
    const { clock, scheduler } = this.world;
    const runSlice = (): boolean => {
      if (this.cancelAudit) this.measure(vm);
      this.cancelAudit = undefined;
      return false;
    };
    this.cancelAudit = clock.after(AUDIT_MS, () =>
      scheduler.submit({ runSlice }, { ...inBackground(), payer: this.owner }),
    );
  }

  /** Measures the VM now, and gives whether it holds more than it may. */
  isOverfull(vm: Vm<Scope>): boolean {
    this.measure(vm);
    return this.inVm > this.allowed().bytes;
  }

  /** Withdraws the guaranteed minimum from a retired script, as only the limit on objects bounds the sum of those. */
  endAllowance(): void {
    this.alwaysAllowed = 0;
  }

  close(): void {
    this.cancelAudit?.();
    this.cancelAudit = undefined;
    this.code?.keepOnly(new Set());
    this.add(-this.bytes);
    this.inVm = this.declared = this.description = this.unsent = 0;
  }

  private get slack(): number {
    return this.owner === WORLD ? SLACK.world : SLACK.builder;
  }

  private get nextMeasuringAt(): number {
    const isQuick = this.owner !== WORLD && this.inVm <= 2 * ALWAYS_ALLOWED;
    return (isQuick ? 1 : 1.5) * this.inVm + this.slack;
  }

  /** What the owner's other objects leave for this one. */
  private leftOfQuota(): number {
    const { limits, quotas } = this.world;
    const others = quotas.held(this.owner, "memory") - this.bytes;
    if (this.owner === WORLD) return Math.max(this.alwaysAllowed, limits.world_memory_bytes - others);
    const left = limits.builder_memory_bytes - others;
    const overdraft = Math.max(ALWAYS_ALLOWED, limits.builder_memory_bytes * OVERDRAFT);
    return Math.max(left, Math.min(this.alwaysAllowed, left + overdraft));
  }

  private measure(vm: Vm<Scope>): void {
    const reached = this.code && new Set<Code>();
    this.set(vm.measure(reached));
    if (reached) this.code?.keepOnly(reached);
  }

  private set(bytes: number): void {
    this.add(bytes - this.inVm);
    this.inVm = bytes;
    this.countDeclared(...this.script.programs());
  }
}
