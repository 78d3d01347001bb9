import fc from "fast-check";
import { expect, test } from "vitest";
import { compile } from "../../src/lua/compile.ts";
import { stoppingLine } from "../../src/lua/line-table.ts";
import { StackFrame } from "../../src/lua/stack-frame.ts";
import { Stepper } from "../../src/lua/stepper.ts";
import { DEFAULT_LIMITS } from "../../src/protocol/limits.ts";
import { all, machine } from "./harness.ts";
import { PROGRAMS } from "./programs.ts";
import { UNTIMED } from "./runaways.ts";

const script = (code) => compile("/test", code, DEFAULT_LIMITS, 1);

/** Runs the code to its end. `atStop` is given the frames, and gives how to go on. */
function debug(code, lines, atStop, sliceMs = 2) {
  const { env, roots, settle } = machine({ limits: UNTIMED });
  const fiber = env.start(script(code), [], {});
  roots.add(fiber);
  const stepper = new Stepper(fiber);
  stepper.follow(lines && { marksIn: () => ({ lines: new Set(lines), takesSteps: true }), passed() {} });
  for (;;) {
    const outcome = settle(fiber, sliceMs);
    if (outcome.status !== "stopped") return outcome.error?.message ?? all(outcome.results, "show");
    stepper.step(atStop(StackFrame.of(fiber, 10, () => true)));
  }
}

function linesVisited(code, lines, stride, sliceMs = 2) {
  const visited = [];
  debug(code, lines, ([{ line }]) => visited.push(line) && stride, sliceMs);
  return visited;
}

const CALLS = `local function half(n)
  return n // 2
end
local function tail(n)
  return half(n)
end
local a = half(8) + tail(4)
for i = 1, 2 do
  a = math.max(a,
    i)
end
if a > 0 or
  a < 0 then a = 1 end
return a`;

test.each([
  ["step", [7], [7, 2, 5, 2, 8, 9, 10, 9, 10, 12, 13, 14]],
  ["next", [7], [7, 8, 9, 10, 9, 10, 12, 13, 14]],
  // The later call of `tail` takes over the frame in which the step began.
  ["next", [2], [2, 2, 8, 9, 10, 9, 10, 12, 13, 14]],
  ["finish", [5], [5, 7]],
  [undefined, [9, 13], [9, 9, 13]],
])("%s from a breakpoint at %j stops at %j, however the slices fall", (stride, lines, expected) => {
  expect(linesVisited(CALLS, lines, stride)).toEqual(expected);
  expect(linesVisited(CALLS, lines, stride, 0)).toEqual(expected);
});

test("a breakpoint goes on the next line of a function, and never on the top level", () => {
  const chunk = script("x = 1\n\nfunction f()\n  -- why\n  g(function()\n    h()\n  end)\nend\ny = 2\n");
  const lines = [1, 2, 3, 4, 5, 6, 7, 8, 9].map((line) => stoppingLine(chunk, line));
  expect(lines).toEqual([undefined, 5, 5, 5, 5, 6, 7, 8, undefined]);
});

test("typed code sees the innermost variable of a name, and a function that it leaves has no hold on the stack", () => {
  const code = "local a, b = 1, 2\ndo local a = 5\nb = a + b\nend\nlocal c = 7\nleft()\nreturn a, b, c";
  const results = debug(code, [3], ([frame]) => {
    expect(frame.variables().map(({ name, value }) => `${name}=${value}`)).toEqual(["a=5", "b=2"]);
    expect(frame.holds("a == 5 and c == nil", "player:ann")).toBe(true);
    frame.holds("function left() a = 99 end", "player:ann");
  });
  expect(results).toEqual(["1", "7", "7"]);
});

test("stepping through a program and looking at its variables changes nothing that it does", () => {
  const strides = fc.array(fc.constantFrom("step", "step", "next", "finish"), { minLength: 1 });
  const everyLine = Array.from({ length: 200 }, (_, index) => index + 1);
  const property = fc.property(PROGRAMS, strides, (code, steps) => {
    let stops = 0;
    const atStop = (frames) => {
      for (const frame of frames) frame.variables();
      return steps[stops++ % steps.length];
    };
    expect(debug(code, everyLine, atStop)).toEqual(debug(code, undefined, atStop));
    expect(stops).toBeGreaterThan(0);
  });
  fc.assert(property, { seed: 16, numRuns: 25 });
});
