// The utf8 library: fengari's, but for `char`, over which it takes microseconds for each value.

import { charsSlot, textSlot } from "../fengari.ts";
import { named } from "../natives.ts";
import type { Chars } from "../strings.ts";
import { detachedThread, type Native, type Thread } from "../thread.ts";
import { add, builder, built } from "./buffer.ts";
import { badArgument, borrow, integerArgument, type Members } from "./support.ts";

const LAST_CODE_POINT = 0x10ffff;

const BORROWED = borrow("utf8", ["codepoint", "codes", "len", "offset"]);

/** Fengari does not export the iterator of `utf8.codes`, so this calls `codes` once to get hold of it. */
function codesIterator(): Native {
  const thread = detachedThread({ mt: [] });
  thread.push(textSlot(""));
  return thread.take(BORROWED.codes(thread))[0]?.value as Native;
}

named("utf8:codes", codesIterator());

/** Unlike JavaScript's encoders, Lua's takes a surrogate as it is. */
function encoded(code: number): Chars {
  const sixBits = (shift: number): number => 0x80 | ((code >> shift) & 0x3f);
  if (code < 0x80) return String.fromCharCode(code);
  if (code < 0x800) return String.fromCharCode(0xc0 | (code >> 6), sixBits(0));
  if (code < 0x10000) return String.fromCharCode(0xe0 | (code >> 12), sixBits(6), sixBits(0));
  return String.fromCharCode(0xf0 | (code >> 18), sixBits(12), sixBits(6), sixBits(0));
}

function char(thread: Thread): number {
  const out = builder();
  for (let position = 1; position <= thread.count; position++) {
    const code = integerArgument(thread, position);
    if (code < 0 || code > LAST_CODE_POINT) badArgument(thread, position, "value out of range");
    add(thread, out, encoded(code));
  }
  return thread.give(built(out));
}

export const UTF8: Members = { char, ...BORROWED, charpattern: charsSlot("[\0-\x7F\xC2-\xF4][\x80-\xBF]*") };
