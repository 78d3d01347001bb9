// Lua's strings, which are bytes, and their conversion to and from JavaScript's.

import { Buffer, isUtf8 } from "node:buffer";
import { allocate, work } from "./meter.ts";

const STRING_BYTES = 240;

/** Up to here V8 keeps the bytes inside its heap, where a loop is quicker than a Buffer. */
const SHORT = 64;
const REMEMBERED_NAMES = 1000;

/** Short strings are decoded from a copy, since a view of one would move its bytes out of the heap. */
const scratch = Buffer.alloc(SHORT);

/** Takes the place of fengari's TString, whose two methods it has. */
export class LuaString {
  readonly bytes: Uint8Array;
  mark = 0;
  /** The log that last wrote it, and the number that it has there. */
  numberedBy = 0;
  id = 0;
  private hashed: string | undefined = undefined;
  private decoded: string | undefined = undefined;

  /** Takes ownership of the bytes. */
  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
    allocate(STRING_BYTES + bytes.length);
  }

  /** Equal only for equal strings, and ordered as they are. */
  get hash(): string {
    if (this.bytes.length > SHORT) work(this.bytes.length >> 2);
    if (this.hashed === undefined) {
      this.hashed = hashOf(this.bytes);
      allocate(this.bytes.length);
    }
    return this.hashed;
  }

  /** Undefined unless it is UTF-8. */
  get exactText(): string | undefined {
    if (this.decoded !== undefined) return this.decoded;
    const text = decode(this.bytes);
    if (text.includes("\ufffd") && !isUtf8(this.bytes)) return undefined;
    this.decoded = text;
    allocate(2 * text.length);
    return text;
  }

  /** With invalid UTF-8 replaced. */
  get text(): string {
    return this.exactText ?? decode(this.bytes);
  }

  get size(): number {
    return STRING_BYTES + this.bytes.length + (this.hashed?.length ?? 0) + 2 * (this.decoded?.length ?? 0);
  }

  equals(other: LuaString): boolean {
    if (this === other) return true;
    const a = this.bytes;
    const b = other.bytes;
    if (a.length !== b.length) return false;
    if (a.length > SHORT) {
      work(a.length >> 4);
      return Buffer.compare(a, b) === 0;
    }
    for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
    return true;
  }

  /** Whatever in fengari reads the bytes comes through here, and pays for all of them. */
  getstr(): Uint8Array {
    if (this.bytes.length > SHORT) work(this.bytes.length >> 2);
    return this.bytes;
  }

  tsslen(): number {
    return this.bytes.length;
  }
}

/** The prefix keeps strings apart from handles among a table's keys. */
export function hashOf(bytes: Uint8Array): string {
  return `|${latin1(bytes)}`;
}

export function hashOfText(text: string): string {
  return hashOf(encode(text));
}

const nameHashes = new Map<string, string>();

/** For the few names that the server looks up again and again. */
export function hashOfName(name: string): string {
  const known = nameHashes.get(name);
  if (known !== undefined) return known;
  const hash = hashOfText(name);
  if (nameHashes.size === REMEMBERED_NAMES) nameHashes.clear();
  if (name.length <= SHORT) nameHashes.set(name, hash);
  return hash;
}

/** One character for each byte. */
export function latin1(bytes: Uint8Array): string {
  if (bytes.length > SHORT) return view(bytes).toString("latin1");
  return Reflect.apply(String.fromCharCode, undefined, bytes);
}

export function encode(text: string): Uint8Array {
  if (text.length <= SHORT) {
    const bytes = new Uint8Array(text.length);
    let seen = 0;
    for (let i = 0; i < text.length; i++) {
      const code = text.charCodeAt(i);
      bytes[i] = code;
      seen |= code;
    }
    if (seen < 0x80) return bytes;
  }
  // Copied, since a small Buffer would keep its whole pool alive.
  return new Uint8Array(Buffer.from(text));
}

export function decode(bytes: Uint8Array): string {
  if (bytes.length > SHORT) return view(bytes).toString();
  scratch.set(bytes);
  return scratch.toString(undefined, 0, bytes.length);
}

export function view(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}
