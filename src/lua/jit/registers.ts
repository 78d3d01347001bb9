// Where a function's registers are at one point of its generated code: in their cells, or also in JavaScript's locals.

import { FIRST_CONSTANT, type Proto, type Slot, sharedRegistersOf, Tag } from "../fengari.ts";
import type { Flow } from "./flow.ts";
import { cellOf, copyFrom, copyInto, localsOf, type Operand } from "./operands.ts";
import { js, type Source } from "./source.ts";

/** So many temporary values may wait in locals. Every slow path has code to store each of them. */
const MOST_UNSTORED = 3;

export class Registers {
  /** The constants that the code refers to, by number. */
  readonly constants = new Set<number>();
  private readonly proto: Proto;
  private readonly flow: Flow;
  private readonly emit: (source: Source) => void;
  /** Those whose locals hold their values. */
  private readonly loaded = new Set<number>();
  /** Those whose cells are out of date, oldest first. */
  private readonly unstored = new Set<number>();

  constructor(proto: Proto, flow: Flow, emit: (source: Source) => void) {
    this.proto = proto;
    this.flow = flow;
    this.emit = emit;
  }

  /** Takes a register or a constant, as an instruction names it. */
  read(operand: number): Operand {
    if (operand >= FIRST_CONSTANT) return this.constant(operand - FIRST_CONSTANT);
    if (!this.loaded.has(operand)) this.emit(copyFrom(cellOf(operand), operand));
    this.loaded.add(operand);
    return localsOf(operand);
  }

  constant(index: number): Operand {
    const constant = this.proto.k[index] as Slot;
    const type = js`${constant.type}`;
    if (constant.type === Tag.integer) return { type, value: js`${constant.value as number}`, constant };
    this.constants.add(index);
    return { type, value: js`k${index}`, constant };
  }

  /** Notes that the code so far has put a new value in the register's locals. */
  written(register: number): void {
    this.loaded.add(register);
    this.unstored.delete(register);
    this.unstored.add(register);
  }

  /** Stores the variables that have changed, and drops the values that nothing will read. */
  settle(pc: number): void {
    for (const register of this.unstored) if (!this.flow.isNeeded(register, pc)) this.unstored.delete(register);
    for (const register of this.unstored) {
      if (!this.flow.isVariable(register, pc) && this.unstored.size <= MOST_UNSTORED) continue;
      this.emit(copyInto(cellOf(register), localsOf(register)));
      this.unstored.delete(register);
    }
  }

  /** Code that leaves the cells as the instruction at `pc` needs them. It is for a branch, so nothing is noted. */
  stores(pc: number): Source[] {
    return [...this.unstored]
      .filter((register) => this.flow.isNeeded(register, pc))
      .map((register) => copyInto(cellOf(register), localsOf(register)));
  }

  /** Stores what the instruction at `pc` needs, and from then on trusts only the cells. */
  flush(pc: number): void {
    this.emit(js`${this.stores(pc)}`);
    this.forget();
  }

  forget(): void {
    this.loaded.clear();
    this.unstored.clear();
  }

  /** A metamethod may have assigned to any variable that a closure shares. */
  distrustShared(): void {
    for (const register of sharedRegistersOf(this.proto))
      if (!this.unstored.has(register)) this.loaded.delete(register);
  }
}
