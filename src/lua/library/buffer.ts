// A string under construction, which counts as its function's memory and cannot outgrow `string_bytes`.

import { bytesSlot, type Slot } from "../fengari.ts";
import { allocate, work } from "../meter.ts";
import { checkLength } from "../raise.ts";
import type { Thread } from "../thread.ts";

const NOTHING = new Uint8Array(0);

/** Plain data, so that it can be part of a paused function's state. */
export interface Builder {
  bytes: Uint8Array;
  length: number;
}

export function builder(): Builder {
  return { bytes: NOTHING, length: 0 };
}

function makeRoom(thread: Thread, out: Builder, extra: number): void {
  const needed = out.length + extra;
  checkLength(thread, needed);
  work(1 + (extra >> 4));
  if (needed <= out.bytes.length) return;
  const bytes = new Uint8Array(Math.max(64, needed, 2 * out.bytes.length));
  allocate(bytes.length);
  bytes.set(out.bytes);
  out.bytes = bytes;
  thread.ci.held = bytes.length;
}

export function addBytes(thread: Thread, out: Builder, bytes: Uint8Array, from = 0, to = bytes.length): void {
  makeRoom(thread, out, to - from);
  if (to - from > 64) {
    out.bytes.set(bytes.subarray(from, to), out.length);
    out.length += to - from;
  } else for (let i = from; i < to; i++) out.bytes[out.length++] = bytes[i] ?? 0;
}

/** Adds one byte for each character. */
export function addLatin1(thread: Thread, out: Builder, text: string): void {
  makeRoom(thread, out, text.length);
  for (let i = 0; i < text.length; i++) out.bytes[out.length++] = text.charCodeAt(i);
}

export function contents(out: Builder): Uint8Array {
  return out.bytes.slice(0, out.length);
}

export function built(out: Builder): Slot {
  return bytesSlot(contents(out));
}
