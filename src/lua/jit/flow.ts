// How control and values flow through one function's instructions.

import { type Instruction, Op, type Proto } from "../fengari.ts";

const { OP_EQ, OP_LT, OP_LE, OP_TEST, OP_TESTSET } = Op;
const TESTS = new Set([OP_EQ, OP_LT, OP_LE, OP_TEST, OP_TESTSET]);
const JUMPS = new Set([Op.OP_JMP, Op.OP_FORPREP, Op.OP_FORLOOP, Op.OP_TFORLOOP]);

/** A test is always followed by a jump, which it takes or skips. */
export function isTest({ opcode }: Instruction): boolean {
  return TESTS.has(opcode);
}

function targetOf({ opcode, C, sBx }: Instruction, pc: number): number | undefined {
  if (JUMPS.has(opcode)) return pc + 1 + sBx;
  return opcode === Op.OP_LOADBOOL && C !== 0 ? pc + 2 : undefined;
}

/** Whether the next instruction may run after this one. */
export function fallsThrough({ opcode, C }: Instruction): boolean {
  if (opcode === Op.OP_LOADBOOL) return C === 0;
  return opcode !== Op.OP_JMP && opcode !== Op.OP_FORPREP && opcode !== Op.OP_RETURN;
}

function span(first: number, end: number): number[] {
  return Array.from({ length: end - first }, (_, offset) => first + offset);
}

/** It may list constants too. */
function operandsOf({ opcode, A, B, C }: Instruction, registers: number): number[] {
  switch (opcode) {
    case Op.OP_LOADK:
    case Op.OP_LOADBOOL:
    case Op.OP_LOADNIL:
    case Op.OP_GETUPVAL:
    case Op.OP_NEWTABLE:
    case Op.OP_JMP:
    case Op.OP_CLOSURE:
    case Op.OP_VARARG:
      return [];
    case Op.OP_MOVE:
    case Op.OP_UNM:
    case Op.OP_BNOT:
    case Op.OP_NOT:
    case Op.OP_LEN:
    case Op.OP_TESTSET:
      return [B];
    case Op.OP_GETTABUP:
      return [C];
    case Op.OP_SETUPVAL:
    case Op.OP_TEST:
      return [A];
    case Op.OP_SETTABLE:
      return [A, B, C];
    case Op.OP_CONCAT:
      return span(B, C + 1);
    case Op.OP_CALL:
    case Op.OP_TAILCALL:
      return span(A, B === 0 ? registers : A + B);
    case Op.OP_RETURN:
      return span(A, B === 0 ? registers : A + B - 1);
    case Op.OP_SETLIST:
      return span(A, B === 0 ? registers : A + B + 1);
    case Op.OP_FORPREP:
    case Op.OP_FORLOOP:
    case Op.OP_TFORCALL:
      return span(A, A + 3);
    case Op.OP_TFORLOOP:
      return [A + 1];
    default:
      return [B, C];
  }
}

/** Whether what a temporary register held before the instruction is of no use after it. */
function overwrites({ opcode, A, B }: Instruction, register: number): boolean {
  switch (opcode) {
    case Op.OP_SETTABUP:
    case Op.OP_SETUPVAL:
    case Op.OP_SETTABLE:
    case Op.OP_SETLIST:
    case Op.OP_JMP:
    case Op.OP_EQ:
    case Op.OP_LT:
    case Op.OP_LE:
    case Op.OP_TEST:
    case Op.OP_FORPREP:
    case Op.OP_TFORLOOP:
      return false;
    case Op.OP_LOADNIL:
      return register >= A && register <= A + B;
    case Op.OP_SELF:
      return register === A || register === A + 1;
    case Op.OP_CALL:
    case Op.OP_TAILCALL:
      return register >= A;
    case Op.OP_VARARG:
      return register >= A && (B === 0 || register < A + B - 1);
    case Op.OP_FORLOOP:
    case Op.OP_TFORCALL:
      return register >= A + 3;
    default:
      return register === A;
  }
}

export class Flow {
  /** Where generated code can be entered: the start, the head of each loop, and after each call. */
  readonly entries = new Set([0]);
  /** Where control can arrive from other than the instruction before, in order. */
  readonly labels: readonly number[];
  /** A row for each instruction, with 1 for its variables and for the other registers that it or a later one may read. */
  private readonly live: Uint8Array;
  private readonly registers: number;
  /** For each instruction, how many of the first registers are named variables. */
  private readonly named: readonly number[];

  constructor(proto: Proto) {
    const { code, locvars, maxstacksize } = proto;
    const targets: number[] = [];
    const predecessors = code.map((): number[] => []);
    code.forEach((instruction, pc) => {
      const target = targetOf(instruction, pc);
      if (fallsThrough(instruction)) predecessors[pc + 1]?.push(pc);
      if (isTest(instruction)) predecessors[pc + 2]?.push(pc);
      if (instruction.opcode === Op.OP_CALL || instruction.opcode === Op.OP_TAILCALL) this.entries.add(pc + 1);
      if (target === undefined) return;
      predecessors[target]?.push(pc);
      targets.push(target);
      if (target <= pc) this.entries.add(target);
    });
    this.labels = [...new Set([...this.entries, ...targets])].sort((a, b) => a - b);
    this.named = code.map((_, pc) => locvars.filter(({ startpc, endpc }) => startpc <= pc && pc < endpc).length);
    this.registers = maxstacksize;
    this.live = new Uint8Array(code.length * maxstacksize);
    const markLive = (register: number, pc: number): void => {
      if (this.isNeeded(register, pc)) return;
      this.live[pc * maxstacksize + register] = 1;
      for (const before of predecessors[pc] ?? [])
        if (!overwrites(code[before] as Instruction, register)) markLive(register, before);
    };
    code.forEach((instruction, pc) => {
      for (const operand of operandsOf(instruction, maxstacksize)) if (operand < maxstacksize) markLive(operand, pc);
      for (let register = 0; this.isVariable(register, pc); register++) markLive(register, pc);
    });
  }

  /** A variable must be in its cell even when no instruction will read it: closures, quotas and the debugger may. */
  isVariable(register: number, pc: number): boolean {
    return register < (this.named[pc] ?? 0);
  }

  /** Whether the register's value matters, just before the instruction at `pc`. */
  isNeeded(register: number, pc: number): boolean {
    return this.live[pc * this.registers + register] === 1;
  }
}
