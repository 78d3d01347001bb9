import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { convert } from "../../src/import/rom/convert.ts";
import { readArea } from "../../src/import/rom/sections.ts";
import { has, Tokens } from "../../src/import/rom/tokens.ts";
import { Refusal } from "../../src/protocol/errors.ts";

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const WEIR = readFileSync(new URL("areas/weir.are", import.meta.url), "utf8");

interface Token {
  readonly kind: "number" | "flags" | "word" | "string" | "dice";
  readonly written: string;
  readonly value: unknown;
}

const bits = fc.uniqueArray(fc.nat(LETTERS.length - 1), { minLength: 1 });
const sumOf = (set: number[]) => set.reduce((sum, bit) => sum + 2n ** BigInt(bit), 0n);
const token: fc.Arbitrary<Token> = fc.oneof(
  fc.integer().map((value): Token => ({ kind: "number", written: String(value), value })),
  fc.tuple(bits, fc.constantFrom("letters", "parts", "number")).map(([set, form]): Token => {
    const letters = set.map((bit) => LETTERS[bit]).join("");
    const parts = set.map((bit) => 2 ** bit).join("|");
    return { kind: "flags", written: { letters, parts, number: String(sumOf(set)) }[form], value: sumOf(set) };
  }),
  fc.stringMatching(/^[a-z "~#]*$/).map((value): Token => ({ kind: "word", written: `'${value}'`, value })),
  fc.stringMatching(/^[a-z#][a-z'~]*$/).map((value): Token => ({ kind: "word", written: value, value })),
  fc
    .stringMatching(/^([a-z#'"[\]][a-z0-9#'"[\]\\ \n]*[a-z#])?$/)
    .map((value): Token => ({ kind: "string", written: `${value}~`, value })),
  fc.record({ count: fc.nat(99), sides: fc.nat(99), bonus: fc.integer({ min: -99, max: 99 }) }).map((value): Token => {
    const { count, sides, bonus } = value;
    return { kind: "dice", written: `${count}d${sides}${bonus < 0 ? "" : "+"}${bonus}`, value };
  }),
);

describe("tokens", () => {
  test("are read back, on the right lines, whatever the spacing and line ends", () => {
    const gap = fc.constantFrom(" ", "\t ", "\n", " \n\n");
    fc.assert(
      fc.property(fc.array(fc.tuple(token, gap)), fc.constantFrom("\n", "\r\n", "\n\r", "\r"), (stream, end) => {
        const pieces = stream.map(([{ written }, after]) => written + after);
        const tokens = new Tokens("a.are", pieces.join("").replaceAll("\n", end));
        for (const [index, [{ kind, value }]] of stream.entries()) {
          expect(tokens[kind]("it")).toEqual(value);
          expect(tokens.where).toBe(`a.are:${pieces.slice(0, index).join("").split("\n").length}`);
        }
        expect(tokens.peek()).toBe("");
      }),
    );
  });

  test("a string loses its terminal colours whole", () => {
    expect(new Tokens("a.are", "\x1b[1;32mReeds\x1b[0m [1m]~").string("it")).toBe("Reeds [1m]");
  });

  test("A is bit 0, a is bit 26, and flags go on past 32 bits", () => {
    const flags = new Tokens("a.are", "Aah").flags("it");
    expect(flags).toBe(1n + 2n ** 26n + 2n ** 33n);
    expect([..."ABah"].map((letter) => has(flags, letter))).toEqual([true, false, true, true]);
  });
});

describe("a damaged file", () => {
  test("is refused wherever it is cut short", () => {
    for (let end = 0; end < WEIR.trimEnd().length; end++)
      expect(() => readArea("weir.are", WEIR.slice(0, end))).toThrow(/^weir\.are:\d+: /);
  });

  test("is either imported or refused with its file and line", () => {
    const junk = fc.oneof(fc.string({ maxLength: 4 }), fc.constantFrom("~", "#0", "\n", "-1", "9".repeat(30), "'"));
    fc.assert(
      fc.property(fc.nat(WEIR.length), fc.nat(30), junk, (at, cut, put) => {
        try {
          convert([readArea("weir.are", WEIR.slice(0, at) + put + WEIR.slice(at + cut))]);
        } catch (error) {
          expect(error).toBeInstanceOf(Refusal);
          expect((error as Refusal).message).toMatch(/^weir\.are:\d+: /);
        }
      }),
      { numRuns: 1000 },
    );
  });

  test.each([
    [
      "2d7+10",
      "2x7",
      'weir.are:30: expected dice such as 2d6+1 for hit points, but found "2x7 1d1+0 1d4+1 peck" (in mobile 101, from line 22)',
    ],
    ["D3\n", "D7\n", "ROM 2.4 has directions 0 to 5, and no 7 (in room 100,"],
    ["The Chandlery~", "The Chandlery", "(in room 101,"],
    ["#101\nkey", "#100\nkey", "weir.are:61: object 100 is already defined at weir.are:41"],
    ["of tar.\n", "of tar.\n".repeat(20_000), "room 101 would be a script of"],
    ["#$", "#$\n#ROOMS", "more follows the #$"],
  ])("has its cause named, when %j is changed", (before, after, message) => {
    expect(() => convert([readArea("weir.are", WEIR.replace(before, after))])).toThrow(message);
  });
});

test.each([
  ["#AREA {1 5} Mummer Fen~\n\n#MOBILES\n#0\n#$", /^a\.are:3: #AREA has one line, as in Merc/],
  ["#FUSSAREA\n#AREADATA\n", /^a\.are:1: #FUSSAREA belongs to SMAUG/],
  ["#100\nA Fen~\nReeds.\n~\n1 0 0\nS\n$", /^a\.are:1: #100 is outside any section, as in a Diku or CircleMUD/],
  ["#MOBILES\n#1\neel~\nan eel~\nEel.\n~\n~\n1 0 0 S\n1 0 0 1d1+1 1d1+1\n0 0\n8 8 0\n#2\nrat~", /^a\.are:8: the race/],
  ["#OBJECTS\n#1\noar~\nan oar~\nOar.~\n~\n5 0 1\n", /^a\.are:7: expected the type as a word/],
])("another dialect is named: %j", (text, message) => {
  expect(() => readArea("a.are", text)).toThrow(message);
});
