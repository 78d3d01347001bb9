// Turns a stream of bytes into lines, however it is split.

import type { Input } from "../session/connection.ts";

const NUL = 0x00;
const BACKSPACE = 0x08;
const LF = 0x0a;
const CR = 0x0d;
const DELETE = 0x7f;

/** Up to here it is quicker to do without the decoder. */
const SHORT_LINE = 100;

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
    if (!overlong) this.sink.line(decode(bytes));
  }
}

function decode(bytes: number[]): string {
  const isShortAscii = bytes.length < SHORT_LINE && bytes.every((byte) => byte < 0x80);
  return isShortAscii ? String.fromCharCode(...bytes) : utf8.decode(new Uint8Array(bytes));
}

export function endsLine(chunk: Uint8Array): boolean {
  return chunk.at(-1) === LF || chunk.at(-1) === CR;
}
