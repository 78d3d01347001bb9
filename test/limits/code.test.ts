// What a builder's scripts keep in memory, whether or not anything runs them.

import { beforeEach, describe, expect, test } from "vitest";
import { translate } from "../lua/tiers.ts";
import { countTime } from "../support/counted-time.ts";
import { openStage } from "../support/stage.ts";
import { arithmetic, SCENERY } from "./hoards.ts";
import { liveMiB } from "./server.ts";

const MIB = 2 ** 20;
const REFUSED = /Not saved: .*limits\.builder_code_bytes/;

beforeEach(() => void countTime(0.001));

async function workshop(scripts = {}, limits = {}) {
  const stage = await openStage(scripts, limits);
  const shop = {
    stage,
    bea: await stage.join("Bea", { role: "builder" }),
    write: (name: string, text: string) => shop.bea.type(`write /home/bea/${name}`, ...text.split("\n"), "."),
    held: (holding = "code") => stage.world.quotas.held("bea", holding),
    async restart() {
      await stage.restart();
      shop.bea = await stage.join("Bea");
    },
  };
  return shop;
}

test.each([
  ["rooms that each declare 1.8 MB of scenery", SCENERY, 18],
  ["scripts of 63 KB of dense arithmetic", arithmetic(), 4],
])("her quota refuses %s, keeps her text, and shows in top", async (_, text, fitting) => {
  const { bea, write, held } = await workshop();
  const before = liveMiB();
  for (let n = 0; n < fitting; n++) expect(await write(`room${n}`, text)).toContain("Saved");
  for (const name of ["extra", "another", "last"]) expect(await write(name, text)).toMatch(REFUSED);
  expect(held()).toBeLessThanOrEqual(32 * MIB);
  expect(liveMiB() - before).toBeLessThan(held() / MIB + 2);
  const top = await bea.type("top");
  expect(top).toMatch(new RegExp(`${Math.ceil(held() / 1024)} +32768 +[89]\\d%  builder_code_bytes, in KiB`));
  expect(top).toMatch(/3 +50 +6% {2}drafts/);
  expect(await bea.type("rm /home/bea/room0", "edit /home/bea/last", ".")).toContain("Saved /home/bea/last");
  expect(await bea.type("cat /home/bea/last")).toContain(text.slice(0, 30));
});

test("the charge is the same after a restart, and goes with the script", async () => {
  const shop = await workshop();
  await shop.write("hall", SCENERY);
  await shop.write("lib/sums", arithmetic(3));
  await shop.write("maze/setup.json", "[]");
  const held = shop.held();
  await shop.restart();
  expect(shop.held()).toBe(held);
  await shop.bea.type("rm /home/bea/hall");
  expect(held - shop.held()).toBeGreaterThan(1_800_000);
  await shop.bea.type("rm /home/bea/lib/sums", "rm /home/bea/maze/setup.json");
  expect(shop.held()).toBe(0);
});

test("a new room is refused while the cards of removed ones fill her saved data", async () => {
  const { bea, write } = await workshop({}, { builder_stored_bytes: 15_000 });
  const room = 'for i = 1, 200 do add_action(("x"):rep(30) .. i, nil, print) end';
  for (const name of ["first", "second"]) {
    expect(await write(name, room)).toContain("Saved");
    await bea.type(`goto /home/bea/${name}`, "goto /start", `rm /home/bea/${name}`);
  }
  expect(await write("third", room)).toMatch(/Not saved: .*limits\.builder_stored_bytes/);
});

describe("a library", () => {
  const rooms = (text: string) => Object.fromEntries([1, 2, 3, 4].map((n) => [`/home/bea/room${n}`, text]));
  const limits = { builder_code_bytes: 4 * MIB };

  test("is charged with what it makes its dependents declare, and refused for it", async () => {
    const { stage, write, held } = await workshop(
      { "/home/bea/lib/base": "", ...rooms('inherit("lib/base")') },
      limits,
    );
    const before = held();
    expect(await write("lib/base", SCENERY)).toMatch(REFUSED);
    expect([held(), stage.world.library.source("/home/bea/lib/base").version]).toEqual([before, 1]);
    await write("lib/base", SCENERY.replace("1,30", "1,10"));
    expect(held() - before).toBeGreaterThan(5 * 600_000);
    await write("lib/base", "");
    expect(held() - before).toBeLessThan(2000);
  });

  test("of the world's is never refused, and what then has no room is not loaded", async () => {
    const { stage, bea, held } = await workshop(rooms('pcall(inherit, "/std/lib/extra")'), limits);
    await stage.save("/std/lib/extra", SCENERY);
    expect(held()).toBeGreaterThan(4 * 1_800_000);
    expect((await bea.type("ls /home/bea")).match(/broken/g)).toHaveLength(2);
  });

  test("that is missing is watched for, but only so many are", async () => {
    const { stage, write } = await workshop();
    await write("seeker", 'for i = 1, 500 do pcall(require, "lib/missing" .. i) end');
    const { dependents } = stage.world.library.catalog;
    const watched = () => [...dependents.keys()].filter((path) => path.startsWith("/home/"));
    expect(watched()).toHaveLength(32);
    await write("seeker", "");
    expect(watched()).toEqual([]);
  });
});

test("a builder who starts over quota loses nothing, is held to it in memory, and can get back under", async () => {
  const names = Array.from({ length: 12 }, (_, n) => `/home/bea/items/thing${n}`);
  const shop = await workshop(Object.fromEntries(names.map((path) => [path, SCENERY])));
  const { stage } = shop;
  const before = liveMiB();
  stage.options.settings.limits.builder_code_bytes = 4 * MIB;
  await shop.restart();
  const loaded = () => names.filter((path) => stage.world.blueprint(path));
  expect(loaded()).toHaveLength(2);
  expect(liveMiB() - before).toBeLessThan(4);
  expect(names.map((path) => stage.world.library.source(path).text)).toEqual(names.map(() => SCENERY));
  expect(await shop.bea.type("top")).toMatch(/4096 +5\d\d% {2}builder_code_bytes/);
  const waiting = names.find((path) => !loaded().includes(path));
  expect(await shop.bea.type(`clone ${waiting}`)).toMatch(/not loaded .*builder_code_bytes/);
  expect(await shop.write("new", "")).toMatch(REFUSED);
  for (let n = 0; n < 5; n++) expect(await shop.write(`items/thing${n}`, "-- Smaller.")).toContain("Saved");
  for (let n = 5; n < 10; n++) await shop.bea.type(`rm /home/bea/items/thing${n}`);
  expect([...stage.world.library.faults]).toEqual([]);
  expect(loaded()).toHaveLength(7);
  expect(await shop.write("new", "")).toContain("Saved");
});

describe("code that runs", () => {
  const sleeper = (version: number) =>
    `${arithmetic(10)} -- ${version}\nfunction on_create() sleep(600) end on_reload = on_create`;

  test("is charged once for all the objects that run it", async () => {
    const { bea, held } = await workshop({ "/home/bea/items/abacus": arithmetic(10) });
    await bea.type(...Array(5).fill("clone /home/bea/items/abacus"));
    expect(held("memory") / MIB).toBeCloseTo(1.1, 0);
  });

  test("is charged in each old version that a task holds, up to the quota, until the task ends", async () => {
    const shop = await workshop({ "/home/bea/items/abacus": sleeper(0) }, { builder_memory_bytes: 4 * MIB });
    await shop.bea.type("clone /home/bea/items/abacus");
    for (let version = 1; version < 5; version++) await shop.write("items/abacus", sleeper(version));
    expect(shop.stage.errors[0]).toContain("limits.builder_memory_bytes");
    expect(shop.held("memory") / MIB).toBeCloseTo(3.3, 0);
    await shop.restart();
    expect(shop.held("memory") / MIB).toBeCloseTo(3.3, 0);
    await shop.stage.wait(610);
    expect(shop.held("memory")).toBeLessThan(1.5 * MIB);
  });
});

test.each([
  ["is charged to her once, however many things run it, until the last has gone", 64 * MIB, true],
  ["is not made if she has used half of her memory", 60_000, false],
])("the JavaScript of a hot function %s", async (_, builder_memory_bytes, isTranslated) => {
  translate("hot");
  const mill = `function exports.grind(turns) local n = 0 for i = 1, turns do ${"n = n + i % 3 ".repeat(20)} end end`;
  const { bea, held, write } = await workshop({}, { builder_memory_bytes });
  await write("items/mill", mill);
  await write("room", "");
  const inRoom = async (code: string) => {
    expect(await bea.type(`evalin /home/bea/room ${code}`)).toContain("=> ");
    return held("memory");
  };
  const grind = (turns: number) => inRoom(`for _, mill in ipairs(state.mills) do call(mill, "grind", ${turns}) end`);
  await inRoom('state.mills = {clone("items/mill"), clone("items/mill"), clone("items/mill")}');
  const cold = await grind(1);
  const growth = (await grind(5000)) - cold;
  // The function has about 50 instructions, at 2 KiB each.
  expect(Math.round(growth / 100_000)).toBe(Number(isTranslated));
  expect(await inRoom("for _, mill in ipairs(state.mills) do destroy(mill) end")).toBeLessThan(cold);
});
