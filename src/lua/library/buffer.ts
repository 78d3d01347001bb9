// A string under construction, which counts as its function's memory and cannot outgrow `string_bytes`.

import { charsSlot, type Slot } from "../fengari.ts";
import { allocate, work } from "../meter.ts";
import { checkLength } from "../raise.ts";
import { type Chars, charsOfBytes, detached, flatten } from "../strings.ts";
import type { Thread } from "../thread.ts";

/** What V8 takes for a piece, until the pieces are flattened. */
const PIECE_BYTES = 64;
const FEW_PIECES = 256;

/** Plain data, so that it can be part of a paused function's state. */
export interface Builder {
  chars: Chars;
  pieces: number;
}

/** What the images of earlier releases hold. */
interface ByteBuilder {
  readonly bytes: Uint8Array;
  readonly length: number;
}

export function builder(): Builder {
  return { chars: "", pieces: 0 };
}

/** For a builder that may have been read from an image. */
export function resumed(out: Builder | ByteBuilder): Builder {
  return "chars" in out ? out : { chars: charsOfBytes(out.bytes.subarray(0, out.length)), pieces: 0 };
}

export function add(thread: Thread, out: Builder, chars: Chars): void {
  const length = out.chars.length + chars.length;
  checkLength(thread, length);
  work(1 + (chars.length >> 4));
  if (chars === "") return;
  allocate(chars.length + PIECE_BYTES);
  out.chars += chars;
  if (++out.pieces >= FEW_PIECES + length / PIECE_BYTES) {
    flatten(out.chars);
    out.pieces = 0;
  }
  thread.ci.held = length + PIECE_BYTES * out.pieces;
}

export function built(out: Builder): Slot {
  // Any other piece would have been copied, but one alone may still be a part of a long string.
  return charsSlot(out.pieces === 1 ? detached(out.chars) : out.chars);
}
