import { stripVTControlCharacters } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { toAnsi } from "../../src/text/ansi.ts";
import { asTyped, parseMarkup, plain, stripMarkup } from "../../src/text/markup.ts";

const typed = fc.string({ unit: fc.constantFrom(..."###brgdkenx <>&é漢🙂") });
const anything = fc.string({ unit: fc.constantFrom(..."###brkenm[0\n\t\r\x1b\x07\x1a\x9b\u202e") });

test("codes set colour and weight apart from each other", () => {
  expect(parseMarkup("a#rb#ec#kd#ne#d#gf#gg")).toEqual([
    { text: "a", colour: undefined, bold: false },
    { text: "b", colour: "red", bold: false },
    { text: "c", colour: "red", bold: true },
    { text: "d", colour: undefined, bold: true },
    { text: "e", colour: undefined, bold: false },
    { text: "fg", colour: "green", bold: false },
  ]);
});

test.each([
  ["##r", "#r"],
  ["###rx", "#x"],
  ["#x #R #1 #", "#x #R #1 #"],
  ["a\x1b[2J\x07\r\x9b\u202e\u2066b\n\tc", "a[2Jb\n\tc"],
  ["#\x07r", "#r"],
])("%j reads as %j", (markup, text) => {
  expect(stripMarkup(markup)).toBe(text);
});

test("typed text reads as typed, in the style around it, wherever it is cut", () => {
  fc.assert(
    fc.property(typed, fc.nat(20), (text, cut) => {
      expect(asTyped(plain(text))).toBe(text);
      expect(parseMarkup(`#g(${plain(text).slice(0, cut)}r)`)).toEqual([
        { text: `(${text.slice(0, cut)}r)`, colour: "green", bold: false },
      ]);
    }),
  );
});

test("ANSI reads as the markup does, holds only our codes, and leaves no style on", () => {
  expect(toAnsi("#b1#e2#k3")).toBe("\x1b[34m1\x1b[0m\x1b[1;34m2\x1b[0m\x1b[1m3\x1b[0m");
  fc.assert(
    fc.property(anything, (markup) => {
      const ansi = toAnsi(markup);
      expect(stripVTControlCharacters(ansi)).toBe(stripMarkup(markup));
      expect(stripMarkup(markup)).toMatch(/^[ -~\n\t]*$/);
      if (ansi.includes("\x1b")) expect(ansi.slice(ansi.lastIndexOf("\x1b")).slice(0, 4)).toBe("\x1b[0m");
    }),
    { numRuns: 1000 },
  );
});
