// `string.format`.

import { lauxlib } from "../c-api.ts";
import { Tag } from "../fengari.ts";
import { type FloatStyle, formatFloat, isNegative } from "../floats.ts";
import { work } from "../meter.ts";
import { raise } from "../raise.ts";
import { scalarText } from "../show.ts";
import { type Chars, LuaString, part } from "../strings.ts";
import type { Thread } from "../thread.ts";
import { add, type Builder, builder, built } from "./buffer.ts";
import { isDigit, ZERO } from "./pattern.ts";
import { badArgument, integerArgument, stringArgument } from "./support.ts";
import { stringOf } from "./tostring.ts";

const FLAGS = new Set("-+ #0");
const MAX_FLAGS = 5;
const ESCAPED = /["\\]|[^ -~\x80-\xff]/g;
const BASES = new Map(Object.entries({ d: 10, i: 10, u: 10, o: 8, x: 16, X: 16 }));

interface Specifier {
  readonly flags: string;
  readonly width: number;
  readonly precision: number | undefined;
  readonly letter: string;
}

function padded({ flags, width }: Specifier, prefix: string, body: string, mayZeroFill: boolean): string {
  if (flags.includes("-")) return (prefix + body).padEnd(width);
  if (mayZeroFill && flags.includes("0")) return prefix + body.padStart(width - prefix.length, "0");
  return (prefix + body).padStart(width);
}

function signOf({ flags }: Specifier, negative: boolean): string {
  if (negative) return "-";
  if (flags.includes("+")) return "+";
  return flags.includes(" ") ? " " : "";
}

function integerText(specifier: Specifier, n: number, base: number): string {
  const { flags, precision, letter } = specifier;
  if (flags === "" && precision === undefined && letter === "d") return String(n).padStart(specifier.width);
  const isSigned = letter === "d" || letter === "i";
  let digits = (n === 0 ? "" : (isSigned ? Math.abs(n) : n >>> 0).toString(base)).padStart(precision ?? 1, "0");
  let prefix = isSigned ? signOf(specifier, n < 0) : "";
  if (flags.includes("#") && base === 8 && !digits.startsWith("0")) digits = `0${digits}`;
  if (flags.includes("#") && base === 16 && n !== 0) prefix = "0x";
  const text = padded(specifier, prefix, digits, precision === undefined);
  return letter === "X" ? text.toUpperCase() : text;
}

function floatText(specifier: Specifier, x: number): string {
  const { flags, precision, letter } = specifier;
  const style = letter.toLowerCase() as FloatStyle;
  work(200);
  const body = formatFloat(x, style, precision, flags.includes("#"));
  const radix = body.startsWith("0x") ? "0x" : "";
  const text = padded(
    specifier,
    signOf(specifier, isNegative(x)) + radix,
    body.slice(radix.length),
    Number.isFinite(x),
  );
  return letter === style ? text : text.toUpperCase();
}

function addQuoted(thread: Thread, out: Builder, chars: Chars): void {
  let from = 0;
  add(thread, out, '"');
  for (const { 0: char, index } of chars.matchAll(ESCAPED)) {
    const escaped = '"\\\n'.includes(char) ? char : String(char.charCodeAt(0));
    const isPadded = escaped !== char && isDigit(chars.charCodeAt(index + 1));
    work(2);
    add(thread, out, `${chars.slice(from, index)}\\${isPadded ? escaped.padStart(3, "0") : escaped}`);
    from = index + 1;
  }
  work(chars.length >> 2);
  add(thread, out, `${chars.slice(from)}"`);
}

function literalText(thread: Thread, position: number): string {
  const literal = thread.argument(position);
  const { type, value } = literal;
  if (type === Tag.float) return floatText({ flags: "", width: 0, precision: undefined, letter: "a" }, Number(value));
  // In decimal the least integer would be read back as a float.
  if (value === -(2 ** 31)) return "0x80000000";
  const text = type === Tag.handle ? undefined : scalarText(literal);
  return text ?? badArgument(thread, position, "value has no literal form");
}

function stringText(thread: Thread, specifier: Specifier, position: number): Chars {
  const { chars } = stringOf(thread, thread.argument(position)).value as LuaString;
  const shown = specifier.precision === undefined ? chars : part(chars, 0, specifier.precision);
  return shown.length >= specifier.width ? shown : padded(specifier, "", shown, false);
}

function itemText(thread: Thread, specifier: Specifier, position: number): Chars {
  const { letter } = specifier;
  if (letter === "s") return stringText(thread, specifier, position);
  if (letter === "q") return literalText(thread, position);
  if (letter === "c")
    return padded(specifier, "", String.fromCharCode(integerArgument(thread, position) & 0xff), false);
  const base = BASES.get(letter);
  if (base) return integerText(specifier, integerArgument(thread, position), base);
  if (/[aAeEfgG]/.test(letter)) return floatText(specifier, lauxlib.luaL_checknumber(thread, position));
  return raise(thread, `invalid option '%${letter}' to 'format'`);
}

/** Reads what follows a `%`. */
function specifierAt(thread: Thread, template: Chars, from: number): Specifier & { readonly end: number } {
  let at = from;
  const peek = (): string => template[at] ?? "";
  const number = (): number => {
    let value = 0;
    for (const end = Math.min(at + 2, template.length); at < end && isDigit(template.charCodeAt(at)); at++)
      value = 10 * value + template.charCodeAt(at) - ZERO;
    return value;
  };
  while (FLAGS.has(peek())) if (++at - from > MAX_FLAGS) raise(thread, "invalid format (repeated flags)");
  const flags = template.slice(from, at);
  const width = number();
  const hasPrecision = peek() === ".";
  if (hasPrecision) at++;
  const precision = hasPrecision ? number() : undefined;
  const letter = peek();
  if (letter !== "" && isDigit(letter.charCodeAt(0))) raise(thread, "invalid format (width or precision too long)");
  return { flags, width, precision, letter, end: at + 1 };
}

export function format(thread: Thread): number {
  const template = stringArgument(thread, 1);
  const out = builder();
  let position = 1;
  let from = 0;
  for (let at = template.indexOf("%"); at >= 0; at = template.indexOf("%", from)) {
    const isPercent = template[at + 1] === "%";
    add(thread, out, template.slice(from, isPercent ? at + 1 : at));
    from = at + 2;
    if (isPercent) continue;
    if (++position > thread.count) badArgument(thread, position, "no value");
    work(8);
    const specifier = specifierAt(thread, template, at + 1);
    const { value } = thread.argument(position);
    if (specifier.letter === "q" && value instanceof LuaString) addQuoted(thread, out, value.chars);
    else add(thread, out, itemText(thread, specifier, position));
    from = specifier.end;
  }
  add(thread, out, template.slice(from));
  return thread.give(built(out));
}
