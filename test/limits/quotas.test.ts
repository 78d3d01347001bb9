import { beforeEach, describe, expect, test } from "vitest";
import { WORLD } from "../../src/protocol/ids.ts";
import { DEFAULT_LIMITS, LIMITS } from "../../src/protocol/limits.ts";
import { countTime } from "../support/counted-time.ts";
import { openStage } from "../support/stage.ts";

const HOLDINGS = ["memory", "objects", "tasks", "timers", "stored"];
const KIB = 1024;

beforeEach(() => void countTime());

async function playIn(area: string, code: string, limits = {}) {
  const room = `
    add_action("run", nil, "run")
    function idle() end
    function exports.nap() sleep(1) end
    function exports.down(n) if n > 0 then call(this(), "down", n - 1) end end
    function run(ob) ${code} end`;
  const thing = `
    function idle() end
    function exports.nap() sleep(1) end
    function exports.later() after(60, "idle") end
    function exports.hold(bytes) kept = ("x"):rep(bytes) end
    function exports.save(bytes) state.text = ("x"):rep(bytes) end`;
  const stage = await openStage({ [`${area}/room`]: room, [`${area}/items/thing`]: thing }, limits);
  const ann = await stage.join("Ann", { at: `${area}/room` });
  const owner = area === "/town" ? WORLD : "bob";
  const held = () => Object.fromEntries(HOLDINGS.map((name) => [name, stage.world.quotas.held(owner, name)]));
  return { stage, ann, held };
}

const times = (count: number, body: string) => `for i = 1, ${count} do ${body} end`;
const inThings = (name: string, value = 0) => times(6, `call(clone("items/thing"), "${name}", ${value})`);
const LINE = '("x"):rep(1000)';

/** Each is modest use, which passes the setting that is given and no default. `/std` must still load under it. */
const OF_AN_OBJECT = [
  ["turn_ms", 10, times(500_000, "")],
  ["unyielding_ms", 10, `tostring(setmetatable({}, {__tostring = function() ${times(500_000, "")} return "" end}))`],
  ["chain_depth", 5, "exports.down(6)"],
  ["chain_tasks", 5, "exports.down(20)"],
  ["script_bytes", 32 * KIB, 'load((" "):rep(40000))'],
  ["string_bytes", KIB, 'local _ = ("x"):rep(2000)'],
  ["value_bytes", KIB, 'tell(ob, ("x"):rep(2000))'],
  ["state_bytes", KIB, 'state.text = ("x"):rep(2000)'],
  ["state_bytes", KIB, 'this():set("text", ("x"):rep(2000))'],
  ["memory_bytes", 256 * KIB, `local t = {} ${times(10_000, "t[i] = {}")}`],
  ["tasks", 5, times(6, "spawn(idle)")],
  ["tasks", 5, times(6, "finally(idle)")],
  ["timers", 5, times(6, 'after(60, "idle:" .. i)')],
  ["contents", 5, times(6, 'clone("items/thing")')],
  ["mailbox", 5, times(6, 'send(this(), "nap")')],
  ["mailbox", 5, times(6, 'tell(ob, "Hey.")')],
  ["turn_actions", 5, times(6, 'tell(ob, "Hey.")')],
  ["turn_output_bytes", 4 * KIB, times(6, `tell(ob, ${LINE})`)],
  ["output_bytes_per_second", 500, times(6, `tell(ob, ${LINE}) yield()`)],
  ["log_bytes_per_second", 500, times(6, `print(${LINE})`)],
];

const OF_AN_OWNER = [
  ["memory_bytes", 1024 * KIB, inThings("hold", 300_000)],
  ["objects", 5, times(6, 'clone("items/thing")')],
  ["tasks", 5, times(6, 'send(clone("items/thing"), "nap")')],
  ["timers", 5, inThings("later")],
];

const CASES = [
  ...OF_AN_OBJECT.map((row) => ["/home/bob", ...row]),
  ...OF_AN_OWNER.map(([name, ...rest]) => ["/town", `world_${name}`, ...rest]),
  ...OF_AN_OWNER.map(([name, ...rest]) => ["/home/bob", `builder_${name}`, ...rest]),
  ["/home/bob", "builder_stored_bytes", 4 * KIB, inThings("save", 1000)],
  ["/home/bob", "builder_carried", 5, times(6, 'clone("items/thing", ob)')],
  ["/home/bob", "builder_output_bytes_per_second", 500, times(6, `tell(ob, ${LINE})`)],
];

test.each(CASES)("in %s, %s = %d stops what the default allows", async (area, limit, value, code) => {
  const usual = await playIn(area, code);
  await usual.ann.type("run");
  expect(usual.stage.errors).toEqual([]);
  const strict = await playIn(area, code, { [limit]: value });
  expect(strict.stage.errors).toEqual([]);
  await strict.ann.type("run");
  expect(strict.stage.errors[0]).toContain(`limits.${limit}`);
});

test("every quota on scripts has a case", () => {
  const names = Object.keys(LIMITS);
  const testedElsewhere = /^(call_seconds|scenario_task_seconds|builder_(script_bytes|code_bytes|turns)|world_share)$/;
  const testedWithItsFunction =
    /^(http_|web_|page_|route_rooms$|swap_items$|breakpoints$|stop_seconds$|builder_moves)|past_state_bytes$/;
  const quotas = names
    .slice(names.indexOf("turn_ms"))
    .filter((name) => !testedElsewhere.test(name) && !testedWithItsFunction.test(name));
  expect(new Set(CASES.map(([, limit]) => limit))).toEqual(new Set(quotas));
});

test("one builder at its limits takes nothing from another, or from the world", async () => {
  const room = 'add_action("run", nil, function(ob) for i = 1, 3 do clone("items/thing") end tell(ob, "Made.") end)';
  const areas = ["/home/bob", "/home/cat", "/town"];
  const scripts = areas.flatMap((area) => [
    [`${area}/room`, room],
    [`${area}/items/thing`, ""],
  ]);
  const stage = await openStage(Object.fromEntries(scripts), { builder_objects: 5 });
  const ann = await stage.join("Ann", { at: "/home/bob/room", role: "wizard" });
  await ann.type("run", "run");
  expect(stage.errors).toEqual([expect.stringContaining("builder_objects")]);
  for (const area of areas.slice(1)) expect(await ann.type(`goto ${area}/room`, "run")).toContain("Made.");
});

describe("what is held is given back", () => {
  const GATHER = `
    for i = 1, 5 do
      local thing = clone("items/thing")
      call(thing, "hold", 300000) call(thing, "save", 1000) call(thing, "later") send(thing, "nap", ${LINE})
    end
    spawn(function() finally(idle) lock("gate", function() sleep(1) end) end)`;

  test.each(["/home/bob", "/town"])("when the things of %s are destroyed", async (area) => {
    const sweepUp = 'for _, it in ipairs(contents()) do if it.kind == "item" then destroy(it) end end';
    const { stage, ann, held } = await playIn(area, `if #contents() > 1 then ${sweepUp} return end ${GATHER}`);
    const before = held();
    await ann.type("run");
    expect(held()).toMatchObject({ objects: before.objects + 5, tasks: 7, timers: 5 });
    expect(held().memory).toBeGreaterThan(1_500_000);
    await ann.type("run");
    await stage.wait(1);
    expect({ ...held(), memory: 0 }).toEqual({ ...before, memory: 0 });
    expect(held().memory).toBeLessThan(before.memory + 80 * KIB);
    expect(stage.errors).toEqual([]);
  });

  test("when they sleep or the server restarts, but for what is saved", async () => {
    const { stage, ann, held } = await playIn("/home/bob", GATHER);
    await ann.type("run");
    await stage.wait(1);
    stage.world.router.sweep(0);
    const asleep = held();
    expect(asleep).toMatchObject({ memory: 0, tasks: 0, objects: 6, timers: 5 });
    expect(asleep.stored).toBeGreaterThan(5000);
    await stage.restart();
    expect(held()).toEqual(asleep);
  });

  test("soon after a script lets go of its memory", async () => {
    const { stage, ann, held } = await playIn("/home/bob", 'kept = not kept and ("x"):rep(900000) or nil');
    await ann.type("run");
    expect(held().memory).toBeGreaterThan(900_000);
    await ann.type("run");
    await stage.wait(5);
    expect(held().memory).toBeLessThan(64 * KIB);
  });

  test("at once when a task that built it up ends", async () => {
    const { ann, held } = await playIn("/home/bob", `local t = {} ${times(20_000, "t[i] = {}")} yield()`);
    await ann.type("run");
    expect(held().memory).toBeLessThan(64 * KIB);
  });

  test("and output is allowed again as time passes", async () => {
    const limits = { builder_output_bytes_per_second: 500 };
    const { stage, ann } = await playIn("/home/bob", times(4, `tell(ob, ${LINE})`), limits);
    expect(await ann.type("run", "run")).toContain("Something went wrong");
    await stage.wait(10);
    expect(await ann.type("run")).not.toContain("Something went wrong");
  });
});

test("a shop that serves thirty players at once uses under a tenth of every quota", async () => {
  const stock = Array.from({ length: 20 }, (_, n) => `"ware ${n}"`).join();
  const scripts = {
    "/home/bob/shop": 'add_object("npcs/keeper") function entered_inv(ob) say(ob, ob.name .. " comes in.") end',
    "/home/bob/items/bun": 'set_short("a bun") function on_create() after(60, "stale") end function stale() end',
    "/home/bob/npcs/keeper": `
      function on_talk(player)
        state[player.name] = self.askMenu("What will it be?", {${stock}})
        self.exchange(0, "~/items/bun", 1)
        emit("The till rings.")
      end`,
  };
  const tenths = [...new Set(CASES.map(([, limit]) => limit))]
    .filter((limit) => !/_ms$|^chain_depth$/.test(limit))
    .map((limit) => [limit, Math.floor(DEFAULT_LIMITS[limit] / 10)]);
  const stage = await openStage(scripts, Object.fromEntries(tenths));
  const seats = [];
  for (const first of "ABC")
    for (const second of "abcdefghij") {
      seats.push(await stage.join(first + second, { at: "/home/bob/shop" }));
      await stage.wait(1);
    }
  for (const seat of seats) seat.send("talk keeper");
  await stage.settle();
  await stage.wait(5);
  for (const seat of seats) expect(await seat.type("3")).toContain("You receive a bun.");
  expect(stage.errors).toEqual([]);
});
