// Turns a stream of bytes into lines, however it is split.

import { Buffer } from "node:buffer";
import type { Input } from "../session/connection.ts";

const NUL = 0x00;
const BACKSPACE = 0x08;
const LF = 0x0a;
const CR = 0x0d;
const SPACE = 0x20;
const DELETE = 0x7f;

const utf8 = new TextDecoder();

export type LineSink = Pick<Input, "line" | "overlong">;

export class LineReader {
  private readonly limit: number;
  private readonly sink: LineSink;
  private bytes: number[] = [];
  private afterCr = false;
  /** The line has been refused, and the rest of it is passed over. */
  private overlong = false;

  constructor(limit: number, sink: LineSink) {
    this.limit = limit;
    this.sink = sink;
  }

  read(chunk: Uint8Array): void {
    if (this.bytes.length === 0 && !this.overlong && isPlainLine(chunk, this.limit)) {
      this.afterCr = false;
      this.sink.line(chunk.toString("latin1", 0, chunk.length - 2));
      return;
    }
    for (let at = 0; at < chunk.length; at++) {
      const byte = chunk[at] ?? NUL;
      if (byte === NUL) continue;
      if (byte === CR || (byte === LF && !this.afterCr)) this.endLine();
      else if (byte === BACKSPACE || byte === DELETE) this.erase();
      else if (byte !== LF && !this.overlong) this.add(byte);
      this.afterCr = byte === CR;
    }
  }

  /** The last line needs no line ending. */
  end(): void {
    if (this.bytes.length > 0) this.endLine();
  }

  private add(byte: number): void {
    if (this.bytes.push(byte) <= this.limit) return;
    this.bytes = [];
    this.overlong = true;
    this.sink.overlong();
  }

  private erase(): void {
    // UTF-8 continuation bytes go with the byte that leads them.
    while (((this.bytes.pop() ?? 0) & 0xc0) === 0x80);
  }

  private endLine(): void {
    const { bytes, overlong } = this;
    this.bytes = [];
    this.overlong = false;
    if (!overlong) this.sink.line(utf8.decode(new Uint8Array(bytes)));
  }
}

/** The usual case: printable ASCII, and then CR LF. */
function isPlainLine(chunk: Uint8Array, limit: number): chunk is Buffer {
  const end = chunk.length - 2;
  if (end < 0 || end > limit || chunk[end] !== CR || chunk[end + 1] !== LF) return false;
  for (let at = 0; at < end; at++) if ((chunk[at] ?? NUL) < SPACE || (chunk[at] ?? NUL) >= DELETE) return false;
  return Buffer.isBuffer(chunk);
}

export function endsLine(chunk: Uint8Array): boolean {
  return chunk.at(-1) === LF || chunk.at(-1) === CR;
}
