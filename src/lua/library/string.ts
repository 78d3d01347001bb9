// The string library.

import { Buffer } from "node:buffer";
import { charsSlot, integerSlot } from "../fengari.ts";
import { work } from "../meter.ts";
import { checkLength } from "../raise.ts";
import { bytesOfChars, type Chars, charsOfBytes, isAscii, part, SHORT } from "../strings.ts";
import type { Native, Thread } from "../thread.ts";
import { format } from "./format.ts";
import { SEARCH } from "./search.ts";
import { badArgument, borrow, fromEnd, integerArgument, type Members, reserve, stringArgument } from "./support.ts";

function giveChars(thread: Thread, chars: Chars): number {
  work(chars.length >> 2);
  return thread.give(charsSlot(chars));
}

/** Changes the case of the 26 letters from `first`, and of no other byte. */
function changeCase(first: string, changeAscii: (chars: Chars) => Chars): Native {
  const a = first.charCodeAt(0);
  return (thread) => {
    const chars = stringArgument(thread, 1);
    if (isAscii(chars)) return giveChars(thread, changeAscii(chars));
    const bytes = bytesOfChars(chars);
    for (let i = 0; i < bytes.length; i++) {
      const byte = bytes[i] ?? 0;
      if (byte >= a && byte < a + 26) bytes[i] = byte ^ 0x20;
    }
    return giveChars(thread, charsOfBytes(bytes));
  };
}

function byte(thread: Thread): number {
  const chars = stringArgument(thread, 1);
  const first = fromEnd(integerArgument(thread, 2, 1), chars.length);
  const end = Math.min(fromEnd(integerArgument(thread, 3, first), chars.length), chars.length);
  const start = Math.max(first, 1) - 1;
  if (start >= end) return 0;
  reserve(thread, end - start);
  for (let i = start; i < end; i++) thread.push(integerSlot(chars.charCodeAt(i)));
  return end - start;
}

function char(thread: Thread): number {
  const bytes = new Uint8Array(thread.count);
  for (let i = 0; i < bytes.length; i++) {
    const code = integerArgument(thread, i + 1);
    bytes[i] = code >= 0 && code <= 0xff ? code : badArgument(thread, i + 1, "value out of range");
  }
  return giveChars(thread, charsOfBytes(bytes));
}

function rep(thread: Thread): number {
  const piece = stringArgument(thread, 1);
  const count = integerArgument(thread, 2);
  const separator = stringArgument(thread, 3, "");
  if (count <= 0) return giveChars(thread, "");
  const period = piece + separator;
  const length = count * period.length - separator.length;
  checkLength(thread, length);
  if (length <= SHORT || count === 1) return giveChars(thread, period.repeat(count - 1) + piece);
  // V8 would take far longer, as it copies a repeat piece by piece.
  return giveChars(thread, Buffer.allocUnsafe(length).fill(period, "latin1").toString("latin1"));
}

function sub(thread: Thread): number {
  const chars = stringArgument(thread, 1);
  const first = Math.max(fromEnd(integerArgument(thread, 2), chars.length), 1);
  return giveChars(thread, part(chars, first - 1, fromEnd(integerArgument(thread, 3, -1), chars.length)));
}

export const STRING: Members = {
  ...borrow("string", ["pack", "packsize", "unpack"]),
  ...SEARCH,
  byte,
  char,
  format,
  len: (thread) => thread.give(integerSlot(stringArgument(thread, 1).length)),
  lower: changeCase("A", (chars) => chars.toLowerCase()),
  rep,
  reverse: (thread) => giveChars(thread, charsOfBytes(bytesOfChars(stringArgument(thread, 1)).reverse())),
  sub,
  upper: changeCase("a", (chars) => chars.toUpperCase()),
};
