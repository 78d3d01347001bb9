// Whatever a builder's scripts set off comes to an end, or rests. Honest work of any size gets done.

import { describe, expect, test } from "vitest";
import { openStage } from "../support/stage.ts";

const LIMITS = { builder_objects: 60, chain_tasks: 20 };

const PRELUDE = `
  count = 0
  function exports.count() count = count + 1 end
  function exports.down(n) if n > 0 then call(this(), "down", n - 1) end end
  function exports.fan() for _ = 1, 40 do pcall(call, this(), "fan") end end
  add_action("count", nil, function(ob) tell(ob, tostring(count)) end)`;

/** Ann types `run` in a room of that folder, which runs the code. */
async function run(code, { folder = "/home/bea", limits = {}, top = "", scripts = {} } = {}) {
  const room = `${PRELUDE} ${top} add_action("run", nil, function(ob) ${code} end)`;
  const stage = await openStage({ [`${folder}/room`]: room, ...scripts }, { ...LIMITS, ...limits });
  const ann = await stage.join("Ann", { at: `${folder}/room` });
  const seen = await ann.type("run");
  const count = async () => Number(await ann.type("count"));
  return { stage, ann, seen, count };
}

describe("a wide chain", () => {
  const breeder = 'function on_moved() for _ = 1, 40 do pcall(clone, "toy") end destroy(this()) end';

  test.each([
    ["things that each make 40 more and go", 'clone("items/toy")', {}],
    ["such things, which their quota keeps from going deep", 'clone("items/toy")', { builder_objects: 6 }],
    ["calls that each make 40 more", "exports.fan()", {}],
    ["calls, where no chain may be deep", "exports.fan()", { chain_depth: 6 }],
  ])("of %s ends", async (_, code, limits) => {
    const { stage, count } = await run(code, { limits, scripts: { "/home/bea/items/toy": breeder } });
    expect(stage.world.quotas.held("bea", "tasks")).toBe(0);
    expect(await count()).toBe(0);
  });

  test("names its limit, and lets the task that began it clean up", async () => {
    const { stage, count } = await run('finally(exports.count) exports.fan() call(this(), "count")');
    expect(stage.errors.join()).toContain("limits.chain_tasks");
    expect(await count()).toBe(1);
  });

  test("does not stop its origin for good", async () => {
    const { stage, count } = await run('exports.fan() sleep(1) call(this(), "count")');
    await stage.wait(1);
    expect(await count()).toBe(1);
  });

  test("stops nothing of another builder's or the world's from the same command", async () => {
    const toy = (first) => `${PRELUDE} function on_moved() ${first} call(this(), "count") this():set("n", count) end`;
    const scripts = { "/home/bea/items/toy": toy("exports.fan()"), "/home/cat/items/toy": toy("") };
    const code = `clone("/home/bea/items/toy") sleep(0.1) local toy = clone("/home/cat/items/toy") sleep(0.1)
      call(this(), "count") tell(ob, toy:get("n") .. " " .. count)`;
    const { stage, ann } = await run(code, { folder: "/town", scripts });
    await stage.wait(0.2);
    expect(stage.errors).toEqual([expect.stringMatching(/^\/home\/bea.*limits\.chain_tasks/)]);
    expect(ann.take()).toBe("1 1\n");
  });
});

describe("work that never sleeps", () => {
  const limits = { builder_turns: 100 };
  const nested =
    "function exports.nest(n) count = count + 1 for _ = 1, n > 0 and 40 or 0 do call(this(), 'nest', n - 1) end end";
  const mayfly = 'function on_create() send("/home/bea/room", "count") destroy(this()) end';

  test.each([
    ["a loop of turns", "while true do count = count + 1 yield() end", ""],
    ["a loop of calls", 'while true do call(this(), "count") end', ""],
    ["a wide chain that is never deep", "exports.nest(6)", nested],
    ["a thing that respawns at once", "", 'add_object("items/mayfly", {respawn = 0})'],
  ])("rests and goes on: %s", async (_, code, top) => {
    const { stage } = await run(code, { limits, top, scripts: { "/home/bea/items/mayfly": mayfly } });
    const bob = await stage.join("Bob", { at: "/home/bea/room" });
    const counts = [];
    for (let rest = 0; rest < 2; rest++) {
      await bob.type("count");
      await stage.wait(0.1);
      counts.push(Number(/^\d+$/m.exec(bob.take())?.[0]));
    }
    expect(counts[1] - counts[0]).toBeGreaterThan(0);
    expect(counts[1] - counts[0]).toBeLessThanOrEqual(limits.builder_turns + 2);
    expect(stage.errors).toEqual([]);
  });

  test("a builder's long loop of calls finishes", async () => {
    const { stage, ann } = await run('for _ = 1, 500 do call(this(), "count") end tell(ob, tostring(count))', {
      limits,
    });
    await stage.wait(1);
    expect(ann.take()).toBe("500\n");
  });

  test("a builder who rests anyway is never held", async () => {
    const { stage, ann } = await run('for _ = 1, 60 do yield() end tell(ob, "Done.")', { limits });
    for (let again = 0; again < 3; again++) {
      await stage.wait(0.1);
      expect(await ann.type("run")).toBe("Done.\n");
    }
  });

  test.each([
    ["the world's", "/town", limits],
    ["a builder's", "/home/bea", {}],
  ])("thousands of %s calls finish at once", async (_, folder, limits) => {
    const code = 'for _ = 1, 1000 do call(this(), "down", 2) end tell(ob, "Done.")';
    expect((await run(code, { folder, limits })).seen).toBe("Done.\n");
  });
});
