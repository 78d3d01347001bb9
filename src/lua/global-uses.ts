// How compiled code uses its globals.

import type { Code } from "./api.ts";
import { Compiled } from "./compile.ts";
import { FIRST_CONSTANT, type Instruction, Op, type Proto, protosOf } from "./fengari.ts";
import { LuaString } from "./strings.ts";

export interface GlobalUse {
  readonly name: string;
  readonly line: number;
  /** To test a global is to read it only to see whether it is there. To define one is to assign it a new function. */
  readonly how: "read" | "tested" | "assigned" | "defined";
}

export function isWrite({ how }: GlobalUse): boolean {
  return how === "assigned" || how === "defined";
}

/** Each use of a global by name, in any of the chunk's functions. */
export function globalUses(chunk: Code): GlobalUse[] {
  const uses: GlobalUse[] = [];
  for (const proto of chunk instanceof Compiled ? protosOf(chunk.proto) : []) {
    proto.code.forEach((instruction, pc) => {
      const use = useAt(proto, instruction, pc);
      if (use) uses.push(use);
    });
  }
  return uses;
}

function useAt(proto: Proto, { opcode, A, B, C }: Instruction, pc: number): GlobalUse | undefined {
  const isRead = opcode === Op.OP_GETTABUP;
  if (!isRead && opcode !== Op.OP_SETTABUP) return undefined;
  const [table, key] = isRead ? [B, C] : [A, B];
  const name = proto.upvalues[table]?.name?.text === "_ENV" ? keyAt(proto, key, pc) : undefined;
  if (name === undefined) return undefined;
  const line = proto.lineinfo[pc] ?? 0;
  if (isRead) return { name, line, how: isTested(proto, A, pc) ? "tested" : "read" };
  const before = proto.code[pc - 1];
  const made = before?.opcode === Op.OP_CLOSURE && before.A === C ? proto.p[before.Bx] : undefined;
  return made ? { name, line: made.linedefined, how: "defined" } : { name, line, how: "assigned" };
}

/** Only a function's first constants fit in an operand. A later one is loaded into a register beforehand. */
function keyAt({ code, k }: Proto, operand: number, pc: number): string | undefined {
  let constant = operand - FIRST_CONSTANT;
  for (let at = pc - 1; constant < 0 && at >= 0; at--) {
    const { opcode, A, Bx } = code[at] as Instruction;
    if (A === operand && opcode === Op.OP_LOADK) constant = Bx;
    // A key that is worked out, as in `_ENV[x]`, is in a register too.
    else if (k.length <= FIRST_CONSTANT || pc - at > FIRST_CONSTANT) return undefined;
  }
  const key = k[constant]?.value;
  return key instanceof LuaString ? key.text : undefined;
}

/** As in `if x`, `x or y`, `not x`, `x ~= nil` and `type(x)`. */
function isTested(proto: Proto, register: number, pc: number): boolean {
  const [before, next] = [proto.code[pc - 1], proto.code[pc + 1]];
  switch (next?.opcode) {
    case Op.OP_TEST:
      return next.A === register;
    case Op.OP_TESTSET:
    case Op.OP_NOT:
    case Op.OP_EQ:
      return next.B === register;
    case Op.OP_CALL:
      return next.A === register - 1 && before?.opcode === Op.OP_GETTABUP && keyAt(proto, before.C, pc - 1) === "type";
    default:
      return false;
  }
}
