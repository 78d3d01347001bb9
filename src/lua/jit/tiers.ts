// Decides which functions are worth turning into JavaScript, and has their owners pay for the result.

import { coldFor, type Generated, type Proto } from "../fengari.ts";
import { allocate } from "../meter.ts";
import { activeRun, offTheClock } from "../run.ts";
import type { Thread } from "../thread.ts";
import { translation } from "./policy.ts";
import { generate } from "./translate.ts";

/** Translating is not sliced, and V8's part of it grows faster than the function does. This much can take 20 ms. */
const MOST_INSTRUCTIONS = 250;
const MOST_REGISTERS = 80;
/** With every function translated, time does not matter. No function this short has an instruction that is left out. */
const TEST_INSTRUCTIONS = 2000;

/** What V8 may come to hold for a function: its source, bytecode, feedback and machine code. */
const FUNCTION_BYTES = 8 * 1024;
const INSTRUCTION_BYTES = 2 * 1024;

/** Leaving the interpreter takes as long as a hundred instructions, so it runs this many before it is left again. */
const INSTRUCTIONS_BETWEEN_EXITS = { hot: 1000, always: 2, never: 0 };

export function generatedFor(proto: Proto): Generated | undefined {
  const { policy } = translation;
  if (policy === "hot") return proto.generated;
  if (policy === "never") return undefined;
  if (!proto.generated && fits(proto, TEST_INSTRUCTIONS)) translate(proto);
  return proto.generated;
}

/** Says whether a hot function should leave the interpreter before this instruction, and translates it if need be. */
export function isReadyFor(thread: Thread, proto: Proto, pc: number): boolean {
  const { policy } = translation;
  const mayLeave = thread.nny === 0 && activeRun().hook === undefined;
  // Where Lua cannot pause, the time would add to a stretch that may be long already.
  if (mayLeave && thread.canPause && policy === "hot" && !proto.generated) translateIfAffordable(proto);
  const code = mayLeave ? generatedFor(proto) : undefined;
  if (code?.entries[pc] === -1) return false;
  proto.heat = code ? -INSTRUCTIONS_BETWEEN_EXITS[policy] : coldFor(proto);
  return code !== undefined;
}

function fits({ code, maxstacksize }: Proto, instructions: number): boolean {
  return code.length <= instructions && maxstacksize <= MOST_REGISTERS;
}

function translateIfAffordable(proto: Proto): void {
  const bytes = FUNCTION_BYTES + INSTRUCTION_BYTES * proto.code.length;
  if (fits(proto, MOST_INSTRUCTIONS) && charge(proto, bytes)) translate(proto);
}

function translate(proto: Proto): void {
  // A script could `load` function after function, and so stretch its turn.
  proto.generated = proto.origin.kind === "loaded" ? generate(proto) : offTheClock(() => generate(proto));
  proto.heat = 0;
}

/** Gives whether there was room to spare. Speed must never be what takes a script to its limit. */
function charge({ origin }: Proto, bytes: number): boolean {
  const { sandbox } = activeRun();
  if (origin.kind === "builtin") return true;
  if (origin.kind === "script") return (origin.chunk && sandbox.host.growCode?.(origin.chunk, bytes)) ?? true;
  if (sandbox.memory + bytes > sandbox.host.memoryAllowed().bytes / 2) return false;
  origin.size += bytes;
  allocate(bytes);
  return true;
}
