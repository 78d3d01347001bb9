import { expect, test } from "vitest";
import { USUAL_POLICY } from "../lua/policy.ts";
import { RUNAWAYS, timeFor, UNTIMED } from "../lua/runaways.ts";
import { EXTREMES, translate } from "../lua/tiers.ts";
import { everyNth } from "../support/full-run.ts";
import { homeWith, SDK_RUNAWAYS } from "./runaways.ts";
import { APOLOGY, catchUp, liveMiB, serve } from "./server.ts";

/** Bob owns the scripts, Ann sets them off, and Cat stands by. */
async function cast(scripts, limits = {}) {
  // Some runaways fill Ann's hands, which a far smaller limit would stop before they reached theirs.
  const server = await serve(scripts, { ...UNTIMED, builder_carried: 5000, ...limits });
  const [ann, bob, cat] = [await server.join("Ann", "wizard"), await server.join("Bob"), await server.join("Cat")];
  async function run(room: string, { name, error, endedBy = error, unnoticed = false }) {
    await ann.ask(`goto ${room}`, "Exits:");
    Object.assign(server.world.limits, timeFor(name, endedBy));
    ann.send("run");
    await cat.ask("look", "Exits:");
    await bob.expect(new RegExp(`\\[error\\] .*(${error.source})`));
    expect(await server.engine.settle(20_000), name).toBe(true);
    Object.assign(server.world.limits, UNTIMED);
    const seen = await catchUp(ann);
    expect(seen.split(APOLOGY).length - 1, name).toBeLessThanOrEqual(1);
    if (!unnoticed) expect(seen, name).toContain(APOLOGY);
    expect(seen, name).not.toMatch(/limits\.|not working/);
    await catchUp(bob);
    expect(await catchUp(cat), name).not.toMatch(/error|wrong/);
    expect(server.logged.filter((line) => !line.includes('"script error"'))).toEqual([]);
  }
  return { ...server, run };
}

test.each([
  { policy: USUAL_POLICY, runaways: RUNAWAYS },
  ...EXTREMES.map((policy) => ({ policy, runaways: everyNth(9, RUNAWAYS) })),
])(
  "runaways of plain Lua are stopped one after another in one server, translated $policy",
  async ({ policy, runaways }) => {
    translate(policy);
    const rooms = runaways.map(({ code }, n) => [
      `/home/bob/room${n}`,
      `add_action("run", nil, function() ${code} end)`,
    ]);
    const { run, world } = await cast(Object.fromEntries(rooms), { log_bytes_per_second: 2 ** 20 });
    const before = liveMiB();
    for (const [n, runaway] of runaways.entries()) await run(`/home/bob/room${n}`, runaway);
    expect(world.quotas.held("bob", "tasks")).toBe(0);
    expect(world.quotas.held("bob", "memory")).toBeLessThan(16 * 2 ** 20);
    expect(liveMiB() - before).toBeLessThan(32);
  },
);

/** Taken once, since a full collection is slow. Each server is gone before the next starts. */
let idleMiB: number | undefined;

test.each([
  ...SDK_RUNAWAYS.map((runaway) => ({ ...runaway, policy: USUAL_POLICY })),
  ...EXTREMES.flatMap((policy) => everyNth(16, SDK_RUNAWAYS).map((runaway) => ({ ...runaway, policy }))),
])("is stopped, translated $policy: $name", async (runaway) => {
  translate(runaway.policy);
  // At the usual rate, a busy machine could be too slow to break the limit.
  const isRated = runaway.error.source.includes("builder_output_bytes_per_second");
  const { run } = await cast(homeWith("bob", runaway.code), isRated ? { builder_output_bytes_per_second: 4096 } : {});
  idleMiB ??= liveMiB();
  await run("/home/bob/arena", runaway);
  // A builder may hold 64 MiB in Lua and 16 MiB of saved data.
  expect(liveMiB() - idleMiB).toBeLessThan(110);
});

test("objects that are made and destroyed without end do not stay in memory", async () => {
  const scripts = {
    ...homeWith("bob", 'for i = 1, 300 do destroy(clone("items/bag")) clone("items/spark") end tell(ob, "Done.")'),
    "/home/bob/items/spark": "function on_create() destroy(this()) yield() end",
  };
  const { join, world } = await serve(scripts);
  const ann = await join("Ann", "wizard");
  await ann.ask("goto /home/bob/arena", "Exits:");
  const memory = world.quotas.held("bob", "memory");
  await ann.ask("run", "Done.");
  await expect.poll(() => [...world.router.awake()].filter(({ id }) => id.includes("/items/")).length).toBe(0);
  expect(world.quotas.held("bob", "memory")).toBeLessThan(memory + 128 * 1024);
});
