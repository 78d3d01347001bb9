import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { readObject } from "../../actors/object/record.ts";
import { Stage } from "../../src/cli/play/stage.ts";
import { sizeOf } from "../../src/protocol/values.ts";
import { openStage, settingsFor, worldFolder } from "../support/stage.ts";
import { HELPERS, rare, usual } from "../support/state-changes.ts";

/** `run` takes Lua. `dump` gives a digest of `state`: in the order of `pairs`, or with `dump sorted` in none. */
const commands = (declare) => `
  local function dump(value, sorted)
    if type(value) ~= "table" then return (math.type(value) or type(value)) .. tostring(value) end
    local parts = {}
    for key, item in pairs(value) do parts[#parts + 1] = dump(key, sorted) .. "=" .. dump(item, sorted) end
    if sorted then table.sort(parts) end
    return "{" .. table.concat(parts, ",") .. "}"
  end
  ${HELPERS}
  local function run(ob, code) assert(load("local ob = ... " .. code))(ob) end
  local function digest(ob, how)
    local text, sum = dump(state, how == "sorted"), 0
    for i = 1, #text do sum = sum * 31 + text:byte(i) end
    tell(ob, #text .. " " .. sum)
  end
  ${declare("run", "run")} ${declare("dump", "digest")}`;

const ROOM = commands((verb, fn) => `add_action("${verb}", nil, ${fn})`);
const PLUGIN = commands((verb, fn) => `command("${verb}", ${fn})`);

const turn = (...arbitraries) =>
  fc.array(fc.oneof(...arbitraries), { minLength: 1, maxLength: 4 }).map((parts) => `run ${parts.join("; ")}`);

async function onStage(scripts, play) {
  const stage = await Stage.open({ settings: settingsFor(worldFolder(scripts)) });
  await play(stage).finally(() => stage.close());
}

test.each([
  ["an object's", { "/start": ROOM }],
  ["a plugin's", { "/plugins/box": PLUGIN }],
])("%s large state is loaded as it was in memory, after any changes and restarts", async (_, scripts) => {
  const changes = fc.array(turn({ weight: 30, arbitrary: usual }, rare, fc.constant("sleep(0)")), {
    minLength: 1,
    maxLength: 20,
    size: "max",
  });
  const lives = fc.array(fc.tuple(changes, fc.constantFrom("restart", "crash")), { minLength: 2, maxLength: 3 });
  const property = fc.asyncProperty(lives, (list) =>
    onStage(scripts, async (stage) => {
      let ann = await stage.join("Ann");
      await ann.type("run fill(state, 120)");
      for (const [lines, end] of list) {
        for (const line of lines) {
          await ann.type(line);
          await stage.wait(0.1);
        }
        const inMemory = await ann.type("dump");
        expect(inMemory).toMatch(/^\d+ -?\d+\n$/);
        await stage[end]();
        ann = await stage.join("Ann");
        expect(await ann.type("dump")).toBe(inMemory);
      }
    }),
  );
  await fc.assert(property, { seed: 20, numRuns: 6 });
});

test("a large state is rewound to what it was after any changes", async () => {
  const steps = fc.array(fc.array(turn(usual), { minLength: 1, maxLength: 3 }), { minLength: 5, maxLength: 20 });
  const property = fc.asyncProperty(steps, fc.nat(), (list, choice) =>
    onStage({ "/start": ROOM }, async (stage) => {
      const wiz = await stage.join("Wiz", { role: "wizard" });
      await wiz.type("run fill(state, 120)");
      const digests: string[] = [];
      for (const lines of list) {
        digests.push(await wiz.type("dump sorted"));
        await stage.wait(30);
        // More than a burst, so that the step's changes are joined.
        await wiz.type(...Array.from({ length: 11 }, (_, n) => `run state.n = ${n}`), ...lines);
      }
      const step = choice % list.length;
      await wiz.type(`rewind here to ${30 * (list.length - step) - 15}s`);
      expect(await wiz.type("dump sorted")).toBe(digests[step]);
    }),
  );
  await fc.assert(property, { seed: 20, numRuns: 4 });
});

test.each(["state", "at('a')"])("setting keys of %s with 10,000 writes a small part of it", async (table) => {
  const stage = await openStage({ "/start": ROOM });
  const wiz = await stage.join("Wiz", { role: "wizard" });
  await wiz.type(`run fill(${table}, 10000)`);
  const whole = sizeOf((await readObject(stage.world.journal, "/start")).state);
  const commit = vi.spyOn(stage.store, "commit");
  for (let n = 1; n <= 300; n++) {
    await wiz.type(`run ${table}.k${n} = -1`);
    await stage.wait(3);
  }
  const written = commit.mock.calls.flat(2).reduce((sum, { value }) => sum + (value?.length ?? 0), 0);
  expect(written / 300).toBeLessThan(whole / 40);
  expect(await wiz.type("changes here")).toMatch(/state(\.a)?\.k300: 300 -> -1/);
  expect(await wiz.type("rewind here to 4s")).toMatch(/state(\.a)?\.k300: -1 -> 300/);
});

test("many edits deep in a state, whose paths outweigh it, do not push out its past", async () => {
  const deep = "local t = state for d = 1, 30 do t[1] = t[1] or {} t = t[1] end";
  const stage = await openStage({ "/start": ROOM });
  const wiz = await stage.join("Wiz", { role: "wizard" });
  await wiz.type(`run ${deep} for i = 1, 8000 do t[i] = 0 end`);
  const before = await wiz.type("dump sorted");
  await stage.wait(10);
  await wiz.type(`run ${deep} for i = 1, 4000 do t[i] = 1 end`);
  await stage.wait(1);
  await wiz.type("rewind here to 5s");
  expect(await wiz.type("dump sorted")).toBe(before);
});

test("a large past is added to, thinned and rewound, within its limit", async () => {
  const stage = await openStage({ "/start": ROOM }, { past_state_bytes: 60_000 });
  const wiz = await stage.join("Wiz", { role: "wizard" });
  await wiz.type("run fill(at('a'), 300)");
  const digests: string[] = [];
  const filings: string[] = [];
  for (let n = 0; n < 40; n++) {
    digests.push(await wiz.type("dump sorted"));
    await stage.wait(10);
    await wiz.type(`run for i = 1, 50 do state.a["k" .. (${n} * 50 + i)] = ${n} end`);
    const [[, bytes] = []] = await stage.store.scan("past_states", "/start");
    expect(bytes?.length ?? 0).toBeLessThan(60_000);
    const filed = await stage.world.journal.get("past_states", "/start");
    if (filed) filings.push(filed.bytes.length > filed.thinned ? "added" : "thinned");
  }
  expect(filings.join()).toMatch(/thinned,added,added.*thinned/);
  await stage.restart();
  const again = await stage.join("Wiz");
  await again.type("rewind here to 145s");
  expect(await again.type("dump sorted")).toBe(digests[25]);
  expect(await again.type("rewind here to 395s")).toContain("is kept only from");
});

test.each([
  ["state.a.f = print", "state.a.f is a function, which cannot be saved"],
  ["state.a.loop = state", "state.a.loop is a table that contains itself"],
  ["local t = {} for i = 1, 98 do t = {t} end state.a.deep = t", "is nested more than 100 deep"],
  ["state.a.text = ('x'):rep(5000)", "limits.state_bytes"],
])("a turn that ends with %s in a large state is undone", async (code, message) => {
  const stage = await openStage({ "/start": ROOM }, { state_bytes: 10_000 });
  const wiz = await stage.join("Wiz", { role: "wizard" });
  await wiz.type("run fill(at('a'), 300)", "run state.a.k1 = 'edited'");
  const before = await wiz.type("dump");
  const answer = await wiz.type(`run state.a.k2 = nil tell(ob, 'Done.') ${code}`);
  expect(answer).toContain(message);
  expect(answer).not.toContain("Done.");
  expect(await wiz.type("dump")).toBe(before);
});

test("a builder pays for a large state as it is edited, which is renamed by mv and goes with its object", async () => {
  const stage = await openStage(
    { "/home/bea/items/box": `set_name("box") ${ROOM}`, "/home/bea/shed": "" },
    { builder_stored_bytes: 30_000 },
  );
  const bea = await stage.join("Bea", { role: "builder" });
  const held = () => stage.world.quotas.held("bea", "stored");
  await bea.type("home", "clone ~/items/box", "run fill(at('a'), 300)", "run state.a.k1 = ''");
  const before = held();
  await bea.type("run state.a.k1 = ('x'):rep(1000)");
  expect(held() - before).toBe(1000);
  expect(await bea.type("run state.a.k2 = ('x'):rep(29000)")).toContain("builder_stored_bytes");
  await bea.type("run state.first = '/home/bea/shed'", "run state.second = '/home/bea/shed'");
  await bea.type("mv ~/shed ~/barn", "run state.a.k1 = 1", "mv ~/items/box ~/items/crate");
  await stage.crash();
  const again = await stage.join("Bea");
  expect(await again.type("run tell(ob, state.first .. state.second .. state.a.k1 .. state.a.k2)")).toBe(
    "/home/bea/barn/home/bea/barn12\n",
  );
  expect(await stage.world.journal.keys("states", "", { limit: 9 })).toEqual([expect.stringContaining("/crate#")]);
  await again.type("destroy box");
  expect(await stage.world.journal.scan("states")).toEqual([]);
});
