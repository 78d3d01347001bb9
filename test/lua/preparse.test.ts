import fc from "fast-check";
import { expect, test } from "vitest";
import { compile, preparse } from "../../src/lua/compile.ts";
import { parseElsewhere } from "../../src/lua/parser-thread.ts";
import { DEFAULT_LIMITS } from "../../src/protocol/limits.ts";
import { PROGRAMS } from "./programs.ts";

const outline = (proto) => ({
  code: proto.code.map(({ opcode, A, B, C }) => [opcode, A, B, C]),
  constants: proto.k.map(({ type, value }) => [type, value?.text ?? value]),
  lines: [proto.linedefined, proto.lastlinedefined, ...proto.lineinfo],
  locals: proto.locvars.map(({ varname, startpc, endpc }) => [varname.text, startpc, endpc]),
  upvalues: proto.upvalues.map(({ name, instack, idx }) => [name.text, Boolean(instack), idx]),
  shape: [proto.label, proto.numparams, Boolean(proto.is_vararg), proto.maxstacksize, proto.origin.size],
  inner: proto.p.map(outline),
});

const compiled = (source, parsed = undefined) => outline(compile("/a", source, DEFAULT_LIMITS, 1, parsed).proto);

test("code that is read back from bytecode is the code that the parser makes", () => {
  const constants = `\uFEFFreturn "", "${"é".repeat(300)}", 1e999, -7, x == nil, x == true`;
  for (const source of [constants, ...fc.sample(PROGRAMS, 40)])
    expect(compiled(source, preparse("/a", source))).toEqual(compiled(source));
});

test("a long name that many functions pass on is paid for in each", () => {
  const name = "n".repeat(30_000);
  const source = `local ${name} ${"function f() ".repeat(100)} return ${name} ${"end ".repeat(100)}`;
  expect(compile("/a", source, DEFAULT_LIMITS, 1, preparse("/a", source)).bytes).toBeGreaterThan(100 * 29_000);
});

test("the other thread answers each request with its own code or error", async () => {
  const sources = ["return 1", "\nx = = 1", "\x1bLua", "return 2"];
  const [one, wrong, binary, two] = await Promise.all(sources.map((source) => parseElsewhere("/a", source)));
  expect([compiled(sources[0], one), compiled(sources[3], two)]).toEqual([compiled(sources[0]), compiled(sources[3])]);
  expect(() => compiled(sources[1], wrong)).toThrow("/a:2: unexpected symbol near '='");
  expect(() => compiled(sources[2], binary)).toThrow("/a:1: attempt to load a binary chunk");
});
