// Matches Lua's patterns at one place in a string, counting every step as work.

import { charsSlot, integerSlot, type Slot } from "../fengari.ts";
import { work } from "../meter.ts";
import { raise } from "../raise.ts";
import { type Chars, part } from "../strings.ts";
import type { Thread } from "../thread.ts";

export const NO_MATCH = -1;

const MAX_CAPTURES = 32;
const MAX_DEPTH = 200;

/** In place of a capture's length. */
const UNFINISHED = -1;
const POSITION = -2;

const code = (char: string): number => char.charCodeAt(0);

export const ZERO = code("0");

/** The bytes that mean something in a pattern. */
enum Byte {
  dollar = 0x24,
  escape = 0x25,
  open = 0x28,
  close = 0x29,
  star = 0x2a,
  plus = 0x2b,
  minus = 0x2d,
  dot = 0x2e,
  question = 0x3f,
  openSet = 0x5b,
  closeSet = 0x5d,
  caret = 0x5e,
  balance = 0x62,
  frontier = 0x66,
  /** What is read outside a string. */
  end = 0x100,
}

const CLASS_MEMBERS: Readonly<Record<string, RegExp>> = {
  a: /[A-Za-z]/,
  c: /[^ -~\x80-\xff]/,
  d: /\d/,
  g: /[!-~]/,
  l: /[a-z]/,
  p: /[!-/:-@[-`{-~]/,
  s: /[\t-\r ]/,
  u: /[A-Z]/,
  w: /[A-Za-z\d]/,
  x: /[A-Fa-f\d]/,
  z: /\0/,
};

/** For the letter after a `%`, which bytes it stands for. */
const CLASSES = new Array<Uint8Array | undefined>(257).fill(undefined);
for (const [letter, members] of Object.entries(CLASS_MEMBERS)) {
  const table = Uint8Array.from({ length: 256 }, (_, byte) => Number(members.test(String.fromCharCode(byte))));
  CLASSES[code(letter)] = table;
  CLASSES[code(letter.toUpperCase())] = table.map((member) => 1 - member);
}

function byteAt(chars: Chars, at: number): number {
  return at < chars.length ? chars.charCodeAt(at) : Byte.end;
}

export function isDigit(byte: number): boolean {
  return byte >= ZERO && byte <= ZERO + 9;
}

function inClass(byte: number, letter: number): boolean {
  const members = CLASSES[letter];
  return members ? members[byte] === 1 : byte === letter;
}

/** Of the captures. Matchers can share these, since each match's are read before any Lua runs again. */
const starts = new Int32Array(MAX_CAPTURES);
const lengths = new Int32Array(MAX_CAPTURES);

/** So many bytes are passed over in one step of a search. */
const MOST_SKIPPED = 64;

/** Positions count from 0: `s` in the subject, `p` in the pattern. Matching gives the end of the match, or NO_MATCH. */
export class Matcher {
  readonly subject: Chars;
  private readonly thread: Thread;
  private readonly pattern: Chars;
  private level = 0;
  private depth = 0;

  constructor(thread: Thread, subject: Chars, pattern: Chars) {
    this.thread = thread;
    this.subject = subject;
    this.pattern = pattern;
  }

  matchAt(s: number, p: number): number {
    this.level = 0;
    this.depth = 0;
    return this.match(s, p);
  }

  /** Passes over some places where the first item of an unanchored pattern does not fit, and gives the next to try. */
  skip(s: number): number {
    const p = byteAt(this.pattern, 0) === Byte.open ? 1 : 0;
    const char = byteAt(this.pattern, p);
    const isItem =
      char === Byte.escape
        ? CLASSES[byteAt(this.pattern, p + 1)] !== undefined
        : char !== Byte.open && char !== Byte.close && char !== Byte.dollar && char !== Byte.end;
    if (!isItem) return s;
    const end = this.itemEnd(p);
    // Each place costs the length of a set, and Lua cannot be paused between them.
    if (end - p > MOST_SKIPPED) return s;
    const suffix = byteAt(this.pattern, end);
    if (suffix === Byte.star || suffix === Byte.question || suffix === Byte.minus) return s;
    return this.run(s, Math.min(s + MOST_SKIPPED, this.subject.length), p, end, false);
  }

  /** Takes the pattern as plain text. */
  literalAt(s: number): number {
    return this.sameAt(s, this.pattern, 0, this.pattern.length);
  }

  /** Counted from 0. With no captures, the first is the whole match. */
  capture(index: number, start: number, end: number): Slot {
    if (index >= this.level) {
      if (index > 0) raise(this.thread, `invalid capture index %${index + 1}`);
      return this.piece(start, end);
    }
    const from = starts[index] ?? 0;
    const length = lengths[index] ?? 0;
    if (length === UNFINISHED) raise(this.thread, "unfinished capture");
    return length === POSITION ? integerSlot(from + 1) : this.piece(from, from + length);
  }

  captures(start: number, end: number, atLeast: 0 | 1): Slot[] {
    const captures: Slot[] = [];
    for (let i = 0; i < Math.max(this.level, atLeast); i++) captures.push(this.capture(i, start, end));
    return captures;
  }

  private piece(start: number, end: number): Slot {
    work((end - start) >> 4);
    return charsSlot(part(this.subject, start, end));
  }

  private match(s: number, p: number): number {
    if (++this.depth > MAX_DEPTH) raise(this.thread, "pattern too complex");
    const end = this.matchRest(s, p);
    this.depth--;
    return end;
  }

  private matchRest(start: number, from: number): number {
    const { pattern } = this;
    let s = start;
    let p = from;
    while (p < pattern.length && s !== NO_MATCH) {
      work(1);
      const char = byteAt(pattern, p);
      const following = byteAt(pattern, p + 1);
      if (char === Byte.open)
        return following === Byte.close ? this.open(s, p + 2, POSITION) : this.open(s, p + 1, UNFINISHED);
      if (char === Byte.close) return this.close(s, p + 1);
      if (char === Byte.dollar && following === Byte.end) return s === this.subject.length ? s : NO_MATCH;
      if (char === Byte.escape && following === Byte.balance) {
        s = this.balanced(s, p + 2);
        p += 4;
      } else if (char === Byte.escape && following === Byte.frontier) {
        if (byteAt(pattern, p + 2) !== Byte.openSet) raise(this.thread, "missing '[' after '%f' in pattern");
        const end = this.itemEnd(p + 2);
        // A zero byte is taken to stand at each end of the subject.
        const before = s > 0 ? byteAt(this.subject, s - 1) : 0;
        if (this.inSet(before, p + 2, end) || !this.inSet(byteAt(this.subject, s) & 0xff, p + 2, end)) break;
        p = end;
      } else if (char === Byte.escape && isDigit(following)) {
        s = this.repeated(s, following - ZERO - 1);
        p += 2;
      } else {
        const end = this.itemEnd(p);
        const suffix = byteAt(pattern, end);
        if (!this.fits(s, p, end)) {
          if (suffix !== Byte.star && suffix !== Byte.question && suffix !== Byte.minus) break;
          p = end + 1;
        } else if (suffix === Byte.question) {
          const matched = this.match(s + 1, end + 1);
          if (matched !== NO_MATCH) return matched;
          p = end + 1;
        } else if (suffix === Byte.plus || suffix === Byte.star)
          return this.longest(suffix === Byte.plus ? s + 1 : s, p, end);
        else if (suffix === Byte.minus) return this.shortest(s, p, end);
        else {
          s++;
          p = end;
        }
      }
    }
    return p < pattern.length ? NO_MATCH : s;
  }

  /** Just past the single-character item at `p`. */
  private itemEnd(p: number): number {
    const { pattern } = this;
    if (byteAt(pattern, p) === Byte.escape) {
      return p + 1 < pattern.length ? p + 2 : raise(this.thread, "malformed pattern (ends with '%')");
    }
    if (byteAt(pattern, p) !== Byte.openSet) return p + 1;
    let at = byteAt(pattern, p + 1) === Byte.caret ? p + 2 : p + 1;
    do {
      work(1);
      if (at >= pattern.length) raise(this.thread, "malformed pattern (missing ']')");
      at += byteAt(pattern, at) === Byte.escape ? 2 : 1;
    } while (byteAt(pattern, at) !== Byte.closeSet);
    return at + 1;
  }

  private fits(s: number, p: number, end: number): boolean {
    if (s >= this.subject.length) return false;
    const byte = byteAt(this.subject, s);
    const char = byteAt(this.pattern, p);
    if (char === Byte.escape) return inClass(byte, byteAt(this.pattern, p + 1));
    return char === Byte.openSet ? this.inSet(byte, p, end) : char === Byte.dot || char === byte;
  }

  private inSet(byte: number, p: number, end: number): boolean {
    const { pattern } = this;
    const wanted = byteAt(pattern, p + 1) !== Byte.caret;
    work(1 + ((end - p) >> 2));
    for (let at = wanted ? p + 1 : p + 2; at < end - 1; at++) {
      const char = byteAt(pattern, at);
      if (char === Byte.escape) {
        if (inClass(byte, byteAt(pattern, ++at))) return wanted;
      } else if (byteAt(pattern, at + 1) === Byte.minus && at + 2 < end - 1) {
        at += 2;
        if (char <= byte && byte <= byteAt(pattern, at)) return wanted;
      } else if (char === byte) return wanted;
    }
    return !wanted;
  }

  /** The end of the bytes from `s` that all fit the item, or that all do not. It is at most `limit`. */
  private run(s: number, limit: number, p: number, end: number, wanted: boolean): number {
    const { subject, pattern } = this;
    const char = byteAt(pattern, p);
    const members = char === Byte.escape ? CLASSES[byteAt(pattern, p + 1)] : undefined;
    let at = s;
    if (members) while (at < limit && (members[subject.charCodeAt(at)] === 1) === wanted) at++;
    else if (char === Byte.dot) at = wanted ? limit : s;
    else if (char === Byte.openSet) while (at < limit && this.inSet(subject.charCodeAt(at), p, end) === wanted) at++;
    else {
      const literal = byteAt(pattern, end - 1);
      while (at < limit && (subject.charCodeAt(at) === literal) === wanted) at++;
    }
    work(1 + ((at - s) >> 2));
    return at;
  }

  private longest(s: number, p: number, end: number): number {
    let at = this.run(s, this.subject.length, p, end, true);
    if (end + 1 >= this.pattern.length && this.depth < MAX_DEPTH) return at;
    for (; at >= s; at--) {
      const matched = this.match(at, end + 1);
      if (matched !== NO_MATCH) return matched;
    }
    return NO_MATCH;
  }

  private shortest(s: number, p: number, end: number): number {
    for (let at = s; ; at++) {
      work(1);
      const matched = this.match(at, end + 1);
      if (matched !== NO_MATCH || !this.fits(at, p, end)) return matched;
    }
  }

  private open(s: number, p: number, length: number): number {
    if (this.level >= MAX_CAPTURES) raise(this.thread, "too many captures");
    starts[this.level] = s;
    lengths[this.level++] = length;
    const matched = this.match(s, p);
    if (matched === NO_MATCH) this.level--;
    return matched;
  }

  private close(s: number, p: number): number {
    let index = this.level - 1;
    while (index >= 0 && lengths[index] !== UNFINISHED) index--;
    if (index < 0) raise(this.thread, "invalid pattern capture");
    lengths[index] = s - (starts[index] ?? 0);
    const matched = this.match(s, p);
    if (matched === NO_MATCH) lengths[index] = UNFINISHED;
    return matched;
  }

  private balanced(s: number, p: number): number {
    const { subject, pattern } = this;
    if (p + 1 >= pattern.length) raise(this.thread, "malformed pattern (missing arguments to '%b')");
    if (byteAt(subject, s) !== byteAt(pattern, p)) return NO_MATCH;
    for (let at = s + 1, open = 1; at < subject.length; at++) {
      work(1);
      if (byteAt(subject, at) === byteAt(pattern, p + 1)) {
        if (--open === 0) return at + 1;
      } else if (byteAt(subject, at) === byteAt(pattern, p)) open++;
    }
    return NO_MATCH;
  }

  private repeated(s: number, index: number): number {
    const length = index >= 0 && index < this.level ? (lengths[index] ?? UNFINISHED) : UNFINISHED;
    if (length === UNFINISHED) raise(this.thread, `invalid capture index %${index + 1}`);
    return length === POSITION ? NO_MATCH : this.sameAt(s, this.subject, starts[index] ?? 0, length);
  }

  private sameAt(s: number, chars: Chars, from: number, length: number): number {
    if (s + length > this.subject.length) return NO_MATCH;
    let same = 0;
    while (same < length && byteAt(this.subject, s + same) === byteAt(chars, from + same)) same++;
    work(same >> 2);
    return same === length ? s + length : NO_MATCH;
  }
}
