import fc from "fast-check";
import { expect, test } from "vitest";
import { LineReader } from "../../src/net/lines.ts";
import { TelnetParser } from "../../src/net/telnet/parser.ts";
import { DO, IAC, NAWS, SB, SE, WILL } from "./raw.ts";

const utf8 = (text: string) => Buffer.from(text).toString("latin1");

function decode(chunks: string[], limit = 20) {
  const events: unknown[] = [];
  const lines = new LineReader(limit, { line: (text) => events.push(text), overlong: () => events.push(null) });
  const parser = new TelnetParser({
    data: (bytes) => lines.read(bytes),
    negotiate: (verb, option) => events.push({ verb, option }),
    subnegotiate: (option, payload) => events.push([option, ...payload]),
  });
  for (const chunk of chunks) parser.read(Buffer.from(chunk, "latin1"));
  lines.end();
  return events;
}

test.each([
  ["each line ending", "a\r\nb\r\0c\nd\re\r\0\n\r\nf", ["a", "b", "c", "d", "e", "", "f"]],
  ["erasing", utf8("\bab漢\b🙂\x7f\x7fc\n"), ["ac"]],
  ["a byte-order mark", utf8("\ufefflook\n"), ["look"]],
  ["bytes that are not UTF-8", `a\xe9 ${IAC}${IAC}\n`, ["a\ufffd \ufffd"]],
  ["a command inside a character", `\xd1${DO}\x06\x8f\n`, [{ verb: 253, option: 6 }, "я"]],
  ["a width of 255", `${SB}${NAWS}\0${IAC}${IAC}\0\x18${SE}`, [[31, 0, 255, 0, 24]]],
  ["an empty subnegotiation", `${SB}${SE}a\n`, ["a"]],
  ["an oversized subnegotiation", `${SB}${NAWS}${"quit\n".repeat(9000)}${SE}a\n`, ["a"]],
  ["a subnegotiation cut short", `${SB}${NAWS}x${WILL}\x01a\n`, [{ verb: 251, option: 1 }, "a"]],
  ["lines at and past the limit", `${"x".repeat(20)}\n${"x".repeat(99)}\b\r\na`, ["x".repeat(20), null, "a"]],
])("%s", (_, bytes, events) => {
  expect(decode([bytes])).toEqual(events);
});

const pieces = ["look", " ", "\r", "\n", "\0", "\b", utf8("я"), utf8("🙂"), IAC, SB, SE, WILL, DO, NAWS];
const noise = fc.nat(255).map((byte) => String.fromCharCode(byte));
const stream = fc.string({ unit: fc.oneof(fc.constantFrom(...pieces), noise), maxLength: 80, size: "max" });

test("any split of any bytes gives the same lines and commands", () => {
  fc.assert(
    fc.property(stream, fc.array(fc.nat(120)), (bytes, cuts) => {
      const edges = [0, ...cuts.sort((a, b) => a - b)];
      expect(decode(edges.map((start, n) => bytes.slice(start, edges[n + 1])))).toEqual(decode([bytes]));
      expect(decode([...bytes])).toEqual(decode([bytes]));
    }),
    { numRuns: 1000 },
  );
});

test("any text comes through whole, byte by byte", () => {
  const line = fc.string({ unit: "grapheme" });
  fc.assert(
    fc.property(fc.array(line), fc.constantFrom("\r\n", "\r\0", "\n", "\r"), (lines, ending) => {
      expect(decode([...utf8(lines.map((text) => text + ending).join(""))], 8192)).toEqual(lines);
    }),
  );
});
