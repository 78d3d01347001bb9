// A parsed chunk as plain data, which can pass between threads.

import { ldump, lopcodes } from "./c-api.ts";
import { type Proto, protosOf } from "./fengari.ts";

/** Fengari's loader reads instructions as unsigned, after which V8 would box every instruction. So they travel apart. */
export interface Bytecode {
  /** Lua's binary chunk, less the instructions. */
  readonly outline: Uint8Array;
  readonly instructions: Int32Array;
}

/** It empties the functions. */
export function bytecodeOf(main: Proto): Bytecode {
  const protos = protosOf(main);
  const instructions = new Int32Array(protos.flatMap((proto) => proto.code.map(({ code }) => code)));
  for (const proto of protos) proto.code = [];
  const outline: number[] = [];
  ldump.luaU_dump(null, main, (_, bytes, length) => {
    for (let i = 0; i < length; i++) outline.push(bytes[i] ?? 0);
    return 0;
  });
  return { outline: new Uint8Array(outline), instructions };
}

/** Completes the functions that were loaded from an outline, which has a line for each instruction. */
export function restoreInstructions(main: Proto, { instructions }: Bytecode): void {
  let next = 0;
  for (const proto of protosOf(main))
    proto.code = proto.lineinfo.map(() => lopcodes.fullins(instructions[next++] ?? 0));
}
