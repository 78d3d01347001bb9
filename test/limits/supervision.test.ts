import { beforeEach, expect, test, vi } from "vitest";
import { countTime } from "../support/counted-time.ts";
import { openStage } from "../support/stage.ts";
import { APOLOGY } from "./server.ts";

beforeEach(() => void countTime());

const MILL = `
  add_action("jam", nil, function() while true do end end)
  add_action("count", nil, function(ob) tell(ob, "Counted.") end)
  exports.spin = public(function(rounds) for i = 1, rounds do end end)
  exports.hoard = public(function() kept = kept or {} while true do kept[#kept + 1] = {} end end)
  exports.nap = public(function(...) sleep(5) end)
  exports.fail = public(function() error("bad arguments") end)
  function entered_inv(ob, from) while from.path == "/home/bob/lab" do end end`;

async function millAndLab(code: string, limits = {}) {
  const lab = `add_action("run", nil, function(ob) ${code} end)`;
  const stage = await openStage({ "/start": MILL, "/home/bob/lab": lab }, { turn_ms: 20, ...limits });
  return { stage, bob: await stage.join("Bob", { at: "/home/bob/lab" }), ann: await stage.join("Ann") };
}

test.each([
  ["a call", 'pcall(call, "/start", "spin", 2^31)'],
  ["a send", 'send("/start", "spin", 2^31)'],
  ["a hook", 'move(ob, "/start") move(ob, "/home/bob/lab")'],
])("a builder cannot get another's object stopped through %s", async (_, code) => {
  const { stage, ann } = await millAndLab(code);
  for (const name of ["Cat", "Dan", "Eve", "Fay"]) await (await stage.join(name, { at: "/home/bob/lab" })).type("run");
  expect(stage.errors).toEqual(Array(4).fill(expect.stringContaining("limits.turn_ms")));
  expect(await ann.type("count")).toBe("Counted.\n");
});

test("a limit that a caller's arguments broke counts against the caller", async () => {
  const { stage, ann, bob } = await millAndLab('call("/start", "spin", 2^31)');
  expect(await bob.type("run", "run", "run")).toContain("/home/bob/lab keeps breaking its limits");
  expect(stage.errors.join()).not.toContain("/start keeps breaking");
  expect(await ann.type("count")).toBe("Counted.\n");
});

test.each([
  ["tasks", 'for i = 1, 20 do send("/start", "nap") end'],
  ["memory_bytes", 'local t = {} for i = 1, 400 do t[i] = {} end for i = 1, 9 do send("/start", "nap", t) end'],
])("a builder cannot use up the %s of another's object", async (limit, code) => {
  const { ann, bob } = await millAndLab(code, { tasks: 20, memory_bytes: 2 ** 19, turn_ms: 2000 });
  expect(await bob.type("run")).toMatch(new RegExp(`send: .* other owners \\(limits.${limit}`));
  expect(await ann.type("count")).toBe("Counted.\n");
});

test("the tasks that a builder starts in the world's objects are the builder's to hold", async () => {
  const { stage, bob } = await millAndLab('for i = 1, 9 do send("/start", "nap") end', { builder_tasks: 5 });
  expect(await bob.type("run")).toContain("limits.builder_tasks");
  expect(stage.world.quotas.held("(world)", "tasks")).toBe(0);
});

test("a builder's bad calls cannot fill the world's log", async () => {
  const { stage, ann, bob } = await millAndLab('for i = 1, 2000 do pcall(call, "/start", "fail") end');
  await bob.type("run");
  await ann.type("jam");
  expect(stage.errors.at(-1)).toContain("limits.turn_ms");
});

test("an object that is left holding too much restarts at once, though a caller is to blame", async () => {
  const limits = { memory_bytes: 2 ** 19, turn_ms: 2000 };
  const { stage, ann, bob } = await millAndLab('pcall(call, "/start", "hoard")', limits);
  await bob.type("run");
  expect(stage.errors.at(-1)).toBe("/start holds more memory than it may, and restarts from its saved state");
  expect(stage.world.quotas.held("(world)", "memory")).toBeLessThan(2 ** 17);
  expect(await ann.type("count")).toBe("Counted.\n");
});

test("the player who deals the last strike still gets just one line", async () => {
  const { stage, ann } = await millAndLab("");
  for (let strike = 0; strike < 3; strike++) expect(await ann.type("jam")).toBe(`${APOLOGY}\n`);
  expect(stage.errors.at(-1)).toContain("restarts from its saved state in 2 s");
});

test("strikes are forgotten after five quiet minutes", async () => {
  const { stage, ann } = await millAndLab("");
  await ann.type("jam", "jam");
  await stage.wait(300);
  expect(await ann.type("jam", "jam", "count")).toContain("Counted.");
});

test("a player whose action finds no room is told", async () => {
  const { bob } = await millAndLab("sleep(5)", { tasks: 1 });
  await bob.type("run");
  expect(await bob.type("run")).toMatch(/limits\.tasks.*\nThat is not working just now\./);
});

test("finally runs even when the object has no room for another task", async () => {
  const code = 'finally(function() tell(ob, "Tidied.") end) finally(type) while true do spawn(sleep, 5) end';
  const { bob } = await millAndLab(code, { tasks: 5 });
  expect(await bob.type("run")).toContain("Tidied.");
});

test("a turn that cannot be saved spawns nothing", async () => {
  const { bob } = await millAndLab('state.f = type spawn(tell, ob, "Spawned.")');
  const seen = await bob.type("run");
  expect(seen).toContain("state.f is a function");
  expect(seen).not.toContain("Spawned.");
});

test("a task that runs out of memory just as it begins to wait does not wait", async () => {
  const code = 'local t = table.pack(("x"):rep(9000):byte(1, -1)) self.askYesNo("Well?")';
  const { stage, bob } = await millAndLab(code, { memory_bytes: 2 ** 18, turn_ms: 2000 });
  expect(await bob.type("run")).toMatch(/^\[error\] .*limits\.memory_bytes.*\nSomething went wrong[^\n]*\n$/);
  expect([bob.prompt, stage.world.quotas.held("bob", "tasks")]).toEqual(["> ", 0]);
});

test.each([
  ["while the script runs", "get", "pcall(environment)"],
  ["when its turn is applied", "set", 'after(60, "idle")'],
])("a fault of the engine %s is logged with its stack, and ends only that task", async (_, method, code) => {
  const lab = `function idle() end add_action("run", nil, function() sleep(1) ${code} sleep(5) end)`;
  const stage = await openStage({ "/home/bob/lab": lab });
  const ann = await stage.join("Ann", { at: "/home/bob/lab" });
  await ann.type("run");
  vi.spyOn(method === "get" ? stage.world.places : stage.world.timers, method).mockImplementationOnce(() => {
    throw new TypeError("a slip");
  });
  await stage.wait(1);
  expect(stage.errors[0]).toMatch(/^engine fault: TypeError: a slip\n +at /);
  expect(stage.world.quotas.held("bob", "tasks")).toBe(0);
  expect(await ann.type("look")).toContain("Exits:");
});
