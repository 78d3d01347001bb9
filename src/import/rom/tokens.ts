// The tokens of a ROM area file, where a line break is mostly just another space.

import { Refusal } from "../../protocol/errors.ts";
import { dropControls } from "../../text/controls.ts";
import type { Dice } from "./dice.ts";

const SPACE = /\s*/y;
const NUMBER = /[+-]?\d{1,15}(?:\|[+-]?\d{1,15}){0,64}(?![^\s*])/y;
const FLAGS = /[+-]?[A-Za-z\d]{1,100}(?:\|[A-Za-z\d]{1,100}){0,64}(?!\S)/y;
const DICE = /(\d{1,9}) ?[dD] ?(\d{1,9}) ?(?:\+ ?|(?=-))(-?\d{1,9})(?!\S)/y;
const WORD = /'([^'\n]*)'|"([^"\n]*)"|([^\s'"]\S*)/y;
const LETTER = /\S/y;
const STRING = /([^~]*)~/y;
// biome-ignore lint/suspicious/noControlCharactersInRegex: it is what a colour begins with
const TERMINAL_COLOUR = /\x1b\[[\d;]*m/g;
const REST_OF_LINE = /[^\n]*/y;

/** Whether the flag with this letter is set. */
export function has(flags: bigint, letter: string): boolean {
  return (flags & bitOf(letter)) !== 0n;
}

function bitOf(letter: string): bigint {
  const code = letter.charCodeAt(0);
  return 1n << BigInt(letter < "a" ? code - 65 : code - 97 + 26);
}

/** Each reader takes a phrase for what is expected, which a fault then names. */
export class Tokens {
  /** What is being read, such as `room 3001, from line 12`. */
  within = "";
  private readonly file: string;
  private readonly text: string;
  private at = 0;
  private line = 1;
  private tokenLine = 1;

  constructor(file: string, text: string) {
    this.file = file;
    // ROM itself ends lines with \n\r.
    this.text = text.includes("\n") ? text.replaceAll("\r", "") : text.replaceAll("\r", "\n");
  }

  /** `file:line` of the token last read or peeked at. */
  get where(): string {
    return `${this.file}:${this.tokenLine}`;
  }

  /** Names the record whose first token was just read, for the faults that follow. */
  begin(record: string): void {
    this.within = `${record}, from line ${this.tokenLine}`;
  }

  fault(cause: string): Refusal {
    return new Refusal(dropControls(`${this.where}: ${cause}${this.within && ` (in ${this.within})`}`));
  }

  /** The fault of finding the next token in place of `what`. */
  unexpected(what: string): Refusal {
    if (this.peek() === "") return this.fault(`the file ends where there should be ${what}`);
    const [found = ""] = this.text.slice(this.at, this.at + 40).split("\n");
    return this.fault(`expected ${what}, but found ${JSON.stringify(found.trim())}`);
  }

  /** The next character that is not a space, or nothing at the end. */
  peek(): string {
    this.take(SPACE);
    if (this.at < this.text.length) this.tokenLine = this.line;
    return this.text.charAt(this.at);
  }

  /** Takes the next character if it is one of these. */
  letterOf(letters: string): string | undefined {
    const next = this.peek();
    return next !== "" && letters.includes(next) ? this.letter(letters) : undefined;
  }

  letter(what: string): string {
    return this.expect(LETTER, what)[0];
  }

  /** `1|4|8` is their sum. */
  number(what: string): number {
    const parts = this.expect(NUMBER, `a number for ${what}`)[0].split("|");
    return parts.reduce((sum, part) => sum + Number(part), 0);
  }

  /** Letters, numbers or both, with `|` between parts. */
  flags(what: string): bigint {
    const [written] = this.expect(FLAGS, `${what}, as a number or letters`);
    let flags = 0n;
    for (const [part] of written.matchAll(/\d+|[A-Za-z]/g)) flags |= part < "A" ? BigInt(part) : bitOf(part);
    return written.startsWith("-") ? -flags : flags;
  }

  dice(what: string): Dice {
    const [, count, sides, bonus] = this.expect(DICE, `dice such as 2d6+1 for ${what}`);
    return { count: Number(count), sides: Number(sides), bonus: Number(bonus) };
  }

  /** One word, or several in quotes. */
  word(what: string): string {
    const [, single, double, bare] = this.expect(WORD, what);
    return single ?? double ?? bare ?? "";
  }

  /** Text up to a `~`, without the space around it. An indented first line of several keeps its indent. */
  string(what: string): string {
    const from = this.at;
    if (this.peek() === "") throw this.unexpected(what);
    const indent = /\n([ \t]*)$/.exec(this.text.slice(Math.max(from, this.at - 200), this.at))?.[1] ?? "";
    const text = this.take(STRING)?.[1]?.replace(TERMINAL_COLOUR, "").trimEnd();
    if (text === undefined) throw this.fault(`no ~ ends ${what}`);
    return text.includes("\n") ? indent + text : text;
  }

  restOfLine(): string {
    return this.take(REST_OF_LINE)?.[0].trim() ?? "";
  }

  private expect(pattern: RegExp, what: string): RegExpExecArray {
    this.peek();
    const found = this.take(pattern);
    if (!found) throw this.unexpected(what);
    return found;
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text);
    if (!found) return null;
    const [taken] = found;
    this.at += taken.length;
    for (let end = taken.indexOf("\n"); end >= 0; end = taken.indexOf("\n", end + 1)) this.line++;
    return found;
  }
}
