// Puts our calls and metering into fengari's interpreter, and passes frames between it and generated code.

import { ldo, lvm } from "./c-api.ts";
import { beginCall, leave, protoIn } from "./calls.ts";
import { joinOperands } from "./concat.ts";
import { CallStatus, type Instruction, Op, patch, type Slot, slot, Tag } from "./fengari.ts";
import { generatedFor, isReadyFor } from "./jit/tiers.ts";
import { charge, meter } from "./meter.ts";
import { activeRun, MAX_NESTING } from "./run.ts";
import { type Frame, type Thread, upvalue, yieldBeforeInstruction } from "./thread.ts";

/** Fengari's own, which are replaced below. */
const { luaD_call } = ldo;
const { luaV_execute } = lvm;

/** By opcode. One look here is quicker than a comparison for each. */
const IS_WATCHED = new Uint8Array(64);
for (const opcode of [Op.OP_RETURN, Op.OP_CONCAT, Op.OP_FORPREP, Op.OP_SETUPVAL]) IS_WATCHED[opcode] = 1;

function beforeWatched(thread: Thread, { l_base }: Frame, { opcode, A, B, C }: Instruction): void {
  if (opcode === Op.OP_RETURN) charge(thread.top - l_base);
  else if (opcode === Op.OP_CONCAT) joinOperands(thread, l_base + B, l_base + C);
  else if (opcode === Op.OP_FORPREP) convertLimit(thread.cell(l_base + A + 1));
  else thread.l_G.changes?.cellWritten(upvalue(thread, B));
}

/** Fengari would leave a number in a cell that is tagged as a string, which no image could hold. */
function convertLimit(limit: Slot): void {
  const value = limit.type === Tag.string && lvm.tonumber(limit);
  if (value !== false) Object.assign(limit, slot(Tag.float, value));
}

function beforeInstruction(thread: Thread): void {
  const frame = thread.ci;
  if ((--meter.fuel < 0 || meter.alert) && activeRun().mustYield(thread)) yieldBeforeInstruction(thread);
  const proto = protoIn(frame.func);
  if (++proto.heat > 0 && isReadyFor(thread, proto, frame.l_savedpc - 1)) {
    // Only a yield leads out of the interpreter in the middle of a function.
    thread.resumesAtOnce = true;
    yieldBeforeInstruction(thread);
  }
  const { instruction } = frame;
  if (instruction !== undefined && IS_WATCHED[instruction.opcode] === 1) beforeWatched(thread, frame, instruction);
}

/** Gives true once it is back at `caller`, or false at a frame that the interpreter must take. */
function runGenerated(thread: Thread, caller: Frame | null): boolean {
  for (;;) {
    const frame = thread.ci;
    const code = generatedFor(protoIn(frame.func));
    const entry = code?.entries[frame.l_savedpc] ?? -1;
    if (entry < 0 || !code?.run(thread, frame, entry)) return false;
    const next = thread.ci;
    if (next === caller) return true;
    if (next === frame.previous && frame.nresults >= 0) thread.resize(next.top);
  }
}

/** Runs the top frame until it returns. The interpreter comes back here whenever a frame that it was given returns. */
function execute(thread: Thread): void {
  const caller = thread.ci.previous;
  while (!runGenerated(thread, caller)) {
    luaV_execute(thread);
    if (thread.ci === caller) return;
    lvm.luaV_finishOp(thread);
  }
}

/** Gives true if the call is over. If not, the interpreter goes on with whichever frame is then on top. */
function callFromInterpreter(thread: Thread, func: number, results: number): boolean {
  const caller = thread.ci;
  if (beginCall(thread, func, results)) return true;
  // The interpreter has yet to move the frame of a tail call.
  if (!generatedFor(protoIn(thread.ci.func)) || caller.instruction?.opcode === Op.OP_TAILCALL) return false;
  if (runGenerated(thread, caller)) return true;
  thread.ci.callstatus |= CallStatus.fresh;
  return false;
}

function call(thread: Thread, func: number, results: number): void {
  // Fengari's own has the errors for calls that nest too deeply.
  if (thread.nCcalls + 1 >= MAX_NESTING) luaD_call(thread, func, results);
  else {
    thread.nCcalls++;
    if (!beginCall(thread, func, results)) execute(thread);
    thread.nCcalls--;
  }
}

patch("ldebug", { luaG_traceexec: beforeInstruction });
patch("lvm", { luaV_execute: execute });
patch("ldo", { luaD_call: call, luaD_poscall: leave, luaD_precall: callFromInterpreter });
