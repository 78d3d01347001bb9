// Numbers, text and bytes, one after another in a buffer.

import { Buffer } from "node:buffer";
import type { Chars } from "../strings.ts";

const FIRST_BYTES = 64 * 1024;
/** Up to here a loop is quicker than a call out of JavaScript. */
const SHORT = 64;
const NUMBER_BYTES = 8;

/** Every Output starts in this, since only one is in use at a time. */
const scratch = Buffer.allocUnsafeSlow(FIRST_BYTES);

export class TooLong extends Error {}

export class Output {
  private buffer = scratch;
  private length = 0;
  private readonly most: number;

  /** Throws TooLong soon after it holds more than `most` bytes. */
  constructor(most: number) {
    this.most = most;
  }

  /** A whole number from 0 up to 2^32, in as few bytes as it needs. */
  count(value: number): void {
    this.makeRoom(NUMBER_BYTES);
    const { buffer } = this;
    let rest = value;
    for (; rest > 0x7f; rest >>>= 7) buffer[this.length++] = (rest & 0x7f) | 0x80;
    buffer[this.length++] = rest;
  }

  integer(value: number): void {
    this.count(((value << 1) ^ (value >> 31)) >>> 0);
  }

  float(value: number): void {
    this.makeRoom(NUMBER_BYTES);
    this.length = this.buffer.writeDoubleLE(value, this.length);
  }

  bytes(bytes: Uint8Array): void {
    const { length } = bytes;
    this.count(length);
    this.makeRoom(length);
    const { buffer, length: at } = this;
    if (length > SHORT) buffer.set(bytes, at);
    else for (let i = 0; i < length; i++) buffer[at + i] = bytes[i] as number;
    this.length += length;
  }

  /** Written as `bytes` would write them. */
  chars(chars: Chars): void {
    const { length } = chars;
    this.count(length);
    this.makeRoom(length);
    const { buffer, length: at } = this;
    if (length > SHORT) buffer.write(chars, at, "latin1");
    else for (let i = 0; i < length; i++) buffer[at + i] = chars.charCodeAt(i);
    this.length += length;
  }

  /** One byte for each code unit if they all fit, and otherwise two, which keeps a lone surrogate too. */
  text(text: string): void {
    const { length } = text;
    const start = this.length;
    this.count(2 * length);
    this.makeRoom(length);
    const { buffer, length: at } = this;
    let seen = 0;
    for (let i = 0; i < length; i++) {
      const code = text.charCodeAt(i);
      buffer[at + i] = code;
      seen |= code;
    }
    this.length += length;
    if (seen <= 0xff) return;
    this.length = start;
    this.count(2 * length + 1);
    this.makeRoom(2 * length);
    this.length += this.buffer.write(text, this.length, "utf16le");
  }

  finish(): Uint8Array {
    if (this.length > this.most) throw new TooLong();
    const bytes = Buffer.allocUnsafe(this.length);
    this.buffer.copy(bytes, 0, 0, this.length);
    return bytes;
  }

  private makeRoom(extra: number): void {
    if (this.length + extra > this.buffer.length) this.grow(this.length + extra);
  }

  private grow(needed: number): void {
    if (needed - NUMBER_BYTES > this.most) throw new TooLong();
    const buffer = Buffer.allocUnsafeSlow(Math.min(2 * needed, this.most + NUMBER_BYTES));
    this.buffer.copy(buffer, 0, 0, this.length);
    this.buffer = buffer;
  }
}

export class Input {
  private readonly buffer: Buffer;
  private at = 0;

  constructor(bytes: Uint8Array) {
    this.buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  get isAtEnd(): boolean {
    return this.at >= this.buffer.length;
  }

  count(): number {
    const first = this.buffer[this.at++] ?? this.overrun();
    if (first < 0x80) return first;
    let value = first & 0x7f;
    for (let shift = 7; ; shift += 7) {
      const byte = this.buffer[this.at++] ?? this.overrun();
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value >>> 0;
    }
  }

  integer(): number {
    const count = this.count();
    return (count >>> 1) ^ -(count & 1);
  }

  float(): number {
    return this.buffer.readDoubleLE(this.skip(NUMBER_BYTES));
  }

  /** Gives a copy. */
  bytes(): Uint8Array {
    const length = this.count();
    const from = this.skip(length);
    const { buffer } = this;
    const bytes = new Uint8Array(length);
    if (length > SHORT) bytes.set(buffer.subarray(from, from + length));
    else for (let i = 0; i < length; i++) bytes[i] = buffer[from + i] as number;
    return bytes;
  }

  chars(): Chars {
    return this.buffer.toString("latin1", this.skip(this.count()), this.at);
  }

  text(): string {
    const header = this.count();
    const isWide = header % 2 === 1;
    const from = this.skip(isWide ? header - 1 : header / 2);
    return this.buffer.toString(isWide ? "utf16le" : "latin1", from, this.at);
  }

  /** Gives where it was. */
  private skip(length: number): number {
    this.at += length;
    return this.at > this.buffer.length ? this.overrun() : this.at - length;
  }

  private overrun(): never {
    throw new Error("its record is cut short");
  }
}
