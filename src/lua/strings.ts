// Lua's strings, which are bytes, and their conversion to and from text.

import { Buffer, isUtf8 } from "node:buffer";
import { SEED, scramble } from "./hash.ts";
import { allocate, work } from "./meter.ts";

/** Bytes as a JavaScript string of one character each, which V8 makes and compares far more quickly than an array. */
export type Chars = string;

const STRING_BYTES = 240;

/** A step over so many bytes is too quick to count, and a loop over them is quicker than a Buffer. */
export const SHORT = 64;

/** V8 copies a part or a join that is shorter than this. A longer one only points to what it was made from. */
const ALWAYS_COPIED = 13;

/** A part may keep a string of this length alive, since STRING_BYTES covers it. */
const SMALL_PARENT = 128;

const REMEMBERED_NAMES = 1000;
const NOT_ASCII = /[^\0-\x7f]/;

/** Short strings are converted here, since a Buffer of their own would take longer than the rest. */
const scratch = Buffer.alloc(3 * SHORT);

/** A loop over `utf8.codes` asks for the same long string's bytes at each step. */
let lastCopy: { readonly of: LuaString; readonly bytes: Uint8Array } | undefined;

/** Takes the place of fengari's TString, whose two methods it has. */
export class LuaString {
  readonly chars: Chars;
  mark = 0;
  /** The log that last wrote it, and the number that it has there. */
  numberedBy = 0;
  id = 0;
  private hashed = -1;
  private decoded: string | undefined = undefined;

  /** A part of another string must come from `part`. */
  constructor(chars: Chars) {
    this.chars = flatten(chars);
    allocate(STRING_BYTES + chars.length);
  }

  get hash(): number {
    return this.hashed < 0 ? this.computeHash() : this.hashed;
  }

  /** Undefined unless it is UTF-8. */
  get exactText(): string | undefined {
    if (this.decoded !== undefined) return this.decoded;
    const text = textOf(this.chars);
    if (text.includes("\ufffd") && !isUtf8(bytesOfChars(this.chars))) return undefined;
    this.decoded = text;
    allocate(2 * text.length);
    return text;
  }

  /** With invalid UTF-8 replaced. */
  get text(): string {
    return this.exactText ?? textOf(this.chars);
  }

  get size(): number {
    return STRING_BYTES + this.chars.length + 2 * (this.decoded?.length ?? 0);
  }

  equals(other: LuaString): boolean {
    if (this === other) return true;
    const { length } = this.chars;
    if (length !== other.chars.length) return false;
    if (length > SHORT) work(length >> 4);
    return this.chars === other.chars;
  }

  /** Its characters, for a step that may go through all of them. */
  read(): Chars {
    if (this.chars.length > SHORT) work(this.chars.length >> 2);
    return this.chars;
  }

  /** Whatever in fengari reads the bytes comes through here. */
  getstr(): Uint8Array {
    if (this.read().length <= SHORT) return bytesOfChars(this.chars);
    if (lastCopy?.of !== this) lastCopy = { of: this, bytes: bytesOfChars(this.chars) };
    return lastCopy.bytes;
  }

  tsslen(): number {
    return this.chars.length;
  }

  private computeHash(): number {
    this.hashed = hashOfChars(this.read());
    return this.hashed;
  }
}

export function hashOfChars(chars: Chars): number {
  let hash = SEED;
  for (let i = 0; i < chars.length; i++) hash = scramble(hash + chars.charCodeAt(i));
  return hash >>> 2;
}

/** Only written to, so that the read in `flatten` is not optimised away. */
const lastRead = { code: 0 };

/** V8 keeps a join as a tree, which can take 32 bytes a character, until one of its characters is read. */
export function flatten(chars: Chars): Chars {
  if (chars.length >= ALWAYS_COPIED) lastRead.code = chars.charCodeAt(0);
  return chars;
}

/** Like `slice`, but it does not keep a long string alive unseen by the quotas. */
export function part(chars: Chars, from: number, to: number): Chars {
  const sliced = chars.slice(from, to);
  return chars.length <= SMALL_PARENT ? sliced : detached(sliced);
}

/** A copy that keeps no other string alive. */
export function detached(chars: Chars): Chars {
  return chars.length < ALWAYS_COPIED ? chars : ` ${chars}`.slice(1);
}

export function isAscii(text: string): boolean {
  if (text.length >= ALWAYS_COPIED) return !NOT_ASCII.test(text);
  let seen = 0;
  for (let i = 0; i < text.length; i++) seen |= text.charCodeAt(i);
  return seen < 0x80;
}

/** Text as UTF-8. The result shares no memory with a longer string. */
export function charsOfText(text: string): Chars {
  if (text.length < ALWAYS_COPIED && isAscii(text)) return text;
  return text.length > SHORT
    ? Buffer.from(text).toString("latin1")
    : scratch.toString("latin1", 0, scratch.write(text));
}

/** With invalid UTF-8 replaced. */
export function textOf(chars: Chars): string {
  return isAscii(chars) ? chars : Buffer.from(chars, "latin1").toString();
}

const common = new Map<Chars, LuaString>();

/** For the server's own names, such as the keys of its libraries. They are kept for ever. */
export function commonString(name: string): LuaString {
  const string = common.get(name) ?? new LuaString(name);
  common.set(name, string);
  return string;
}

/** The common string that is equal to this one, if there is one. The same object is the quickest to compare. */
export function shared(string: LuaString): LuaString {
  return (string.chars.length <= SHORT && common.get(string.chars)) || string;
}

const names = new Map<string, LuaString>();

/** For the few names that the server looks up again and again. */
export function stringOfName(name: string): LuaString {
  const known = names.get(name);
  if (known) return known;
  const string = new LuaString(charsOfText(name));
  if (names.size === REMEMBERED_NAMES) names.clear();
  if (name.length <= SHORT) names.set(name, string);
  return string;
}

export function charsOfBytes(bytes: Uint8Array): Chars {
  if (bytes.length === 1) return String.fromCharCode(bytes[0] ?? 0);
  if (bytes.length <= SHORT) return Reflect.apply(String.fromCharCode, undefined, bytes);
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("latin1");
}

export function bytesOfChars(chars: Chars): Uint8Array {
  // Copied, since a small Buffer would keep its whole pool alive.
  if (chars.length > SHORT) return new Uint8Array(Buffer.from(chars, "latin1"));
  const bytes = new Uint8Array(chars.length);
  for (let i = 0; i < chars.length; i++) bytes[i] = chars.charCodeAt(i);
  return bytes;
}

/** Text as the bytes that fengari takes. */
export function encode(text: string): Uint8Array {
  return new Uint8Array(Buffer.from(text));
}
