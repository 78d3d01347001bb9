// `load`, for text only.

import { overLimit } from "../../protocol/errors.ts";
import { lua } from "../c-api.ts";
import { Compiled, NAME_LENGTH, parse } from "../compile.ts";
import { NIL, Tag, textSlot } from "../fengari.ts";
import { work } from "../meter.ts";
import { raise, raiseThrown } from "../raise.ts";
import { activeRun } from "../run.ts";
import { bytesOfChars, type Chars, part, textOf } from "../strings.ts";
import { tableSlot } from "../table.ts";
import type { Thread } from "../thread.ts";
import { add, builder } from "./buffer.ts";
import { charsOf, functionArgument, isAbsent, pushAll, stringArgument } from "./support.ts";

const QUOTED_SOURCE = 45;

function readPieces(thread: Thread): Chars {
  const reader = functionArgument(thread, 1);
  const out = builder();
  for (;;) {
    thread.push(reader);
    lua.lua_callk(thread, 0, 1, null, null);
    const result = thread.pop();
    if (result.type === Tag.nil) return out.chars;
    const piece = charsOf(result) ?? raise(thread, "reader function must return a string");
    if (piece.length === 0) return out.chars;
    add(thread, out, piece);
  }
}

function displayName(given: Chars): string {
  const name = textOf(part(given, 0, NAME_LENGTH));
  if (/^[=@]/.test(name)) return name.slice(1);
  const line = name.split("\n", 1)[0] ?? "";
  return `[string "${line === name && line.length < QUOTED_SOURCE ? line : `${line.slice(0, QUOTED_SOURCE)}...`}"]`;
}

export function load(thread: Thread): number {
  const text = charsOf(thread.argument(1));
  const name = displayName(text !== undefined && isAbsent(thread, 2) ? text : stringArgument(thread, 2, "=(load)"));
  if (!stringArgument(thread, 3, "t").includes("t")) return pushAll(thread, [NIL, textSlot("only text can be loaded")]);
  const source = text ?? readPieces(thread);
  const { script_bytes } = thread.l_G.limits;
  if (source.length > script_bytes) {
    raiseThrown(thread, overLimit("the text is too long", "script_bytes", script_bytes), "load");
  }
  work(source.length);
  const run = activeRun();
  const chunk = parse(name, bytesOfChars(source), "loaded");
  run.throwIfAborted();
  if (!(chunk instanceof Compiled)) return pushAll(thread, [NIL, textSlot(chunk ?? "too complex to compile")]);
  return thread.give(chunk.instantiate(thread.count >= 4 ? thread.argument(4) : tableSlot(run.globals.table)));
}
