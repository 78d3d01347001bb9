// The cases of an instruction that generated code does not do itself, such as metamethods, and its checks with the meter.

import { isInteger } from "../../protocol/values.ts";
import { ltm, lvm } from "../c-api.ts";
import { protoIn } from "../calls.ts";
import { FIRST_CONSTANT, type Instruction, Op, type Slot, Tag } from "../fengari.ts";
import { meter } from "../meter.ts";
import { activeRun } from "../run.ts";
import { type Frame, type Thread, upvalue, yieldBeforeInstruction } from "../thread.ts";

/** Checks the limits before the instruction at `pc`, and may pause there. Gives true if a debugger wants the interpreter. */
export function checkIn(thread: Thread, frame: Frame, pc: number): boolean {
  const run = activeRun();
  frame.l_savedpc = pc + 1;
  if (run.mustPause(thread)) yieldBeforeInstruction(thread);
  frame.l_savedpc = pc;
  return run.hook !== undefined;
}

/** Follows every step that may have been long, so that no two count as one stretch in which Lua cannot pause. */
export function afterStep(thread: Thread, frame: Frame): boolean {
  return (--meter.fuel < 0 || meter.alert) && checkIn(thread, frame, frame.l_savedpc);
}

/** Does the instruction at `pc` from the stack. Gives true if the interpreter must go on, either with it or after it. */
export function slowly(thread: Thread, frame: Frame, pc: number): boolean {
  frame.l_savedpc = pc + 1;
  if (perform(thread, frame, frame.instruction as Instruction)) return afterStep(thread, frame);
  frame.l_savedpc = pc;
  return true;
}

function operand(thread: Thread, frame: Frame, index: number): Slot {
  if (index < FIRST_CONSTANT) return thread.cell(frame.l_base + index);
  return protoIn(frame.func).k[index - FIRST_CONSTANT] as Slot;
}

function perform(thread: Thread, frame: Frame, { opcode, A, B, C, sBx }: Instruction): boolean {
  const at = (index: number): Slot => operand(thread, frame, index);
  const result = frame.l_base + A;
  const test = (outcome: number): void => {
    if (outcome !== A) frame.l_savedpc++;
  };
  if (opcode === Op.OP_SELF) thread.set(result + 1, at(B));
  if (opcode === Op.OP_GETTABLE || opcode === Op.OP_SELF) lvm.luaV_gettable(thread, at(B), at(C), result);
  else if (opcode === Op.OP_GETTABUP) lvm.luaV_gettable(thread, upvalue(thread, B), at(C), result);
  else if (opcode === Op.OP_SETTABLE) lvm.settable(thread, at(A), at(B), at(C));
  else if (opcode === Op.OP_SETTABUP) lvm.settable(thread, upvalue(thread, A), at(B), at(C));
  else if (opcode === Op.OP_LEN) lvm.luaV_objlen(thread, at(A), at(B));
  else if (opcode === Op.OP_EQ) test(lvm.luaV_equalobj(thread, at(B), at(C)));
  else if (opcode === Op.OP_LT) test(lvm.luaV_lessthan(thread, at(B), at(C)));
  else if (opcode === Op.OP_LE) test(lvm.luaV_lessequal(thread, at(B), at(C)));
  else if (opcode === Op.OP_FORPREP) {
    if (!beginLoop(at(A), at(A + 1), at(A + 2))) return false;
    frame.l_savedpc += sBx;
  } else {
    const [left, right] = [at(B), at(opcode === Op.OP_UNM || opcode === Op.OP_BNOT ? B : C)];
    if (left.type !== Tag.table && right.type !== Tag.table) return false;
    // The events of the operators are in the order of their opcodes.
    ltm.luaT_trybinTM(thread, left, right, at(A), (ltm.TMS.TM_ADD ?? 0) + opcode - Op.OP_ADD);
  }
  return true;
}

/** A counting loop with a float in it. Gives false if it has a string, or an integer loop's limit is out of range. */
function beginLoop(index: Slot, limit: Slot, step: Slot): boolean {
  const [from, to, by] = [index.value, limit.value, step.value];
  if (typeof from !== "number" || typeof to !== "number" || typeof by !== "number") return false;
  if (index.type === Tag.integer && step.type === Tag.integer) {
    const last = by < 0 ? Math.ceil(to) : Math.floor(to);
    if (!isInteger(last)) return false;
    limit.value = last;
    index.value = (from - by) | 0;
  } else {
    index.type = limit.type = step.type = Tag.float;
    index.value = from - by;
  }
  return true;
}
