// The longest that any one script keeps a bystander waiting.

import { setTimeout as delay } from "node:timers/promises";
import { homeWith, SDK_RUNAWAYS } from "../test/limits/runaways.ts";
import { RUNAWAYS } from "../test/lua/runaways.ts";
import type { Benchmark, Figure } from "./benchmark.ts";
import { nameOf } from "./folder.ts";
import type { Player } from "./player.ts";
import { Server } from "./server.ts";

interface Case {
  readonly name: string;
  readonly code: string;
}

const SHOWN = 3;
/** What a script set off may go on after its action has ended. */
const AFTERMATH_MS = 500;
const PLAIN_AFTERMATH_MS = 100;

/** A field on the room, since a script may have used up its right to speak. */
const ANNOUNCE_END = 'finally(function() this():set("over", true) end)';

const awhile = (body: string, setup = ""): string =>
  `${setup} local stop = now() + 2 while now() < stop do ${body} end`;

/** These break no limit, so nothing stops them. */
const HOGS: readonly Case[] = Object.entries({
  "saving a large state at every turn": awhile(
    "state[1] = state[1] + 1 yield()",
    "for i = 1, 15000 do state[i] = i end",
  ),
  "making and destroying": awhile('destroy(clone("items/pebble"))'),
  "a thousand things at a time": awhile('fill("items/pebble", 990) fill("items/pebble", -990)'),
  "a thousand sends at a time": awhile(
    'for i = 1, 990 do send(other, "nothing") end call(other, "nothing")',
    'local other = clone("items/servant")',
  ),
  "sends to an object with many exports": awhile(
    'for i = 1, 100 do send(other, "nothing") end call(other, "nothing")',
    'local other = clone("items/servant") call(other, "bloat")',
  ),
  "a thousand quick timers": `for i = 1, 990 do every(0, "idle:" .. i) end sleep(2) for i = 1, 990 do cancel("idle:" .. i) end`,
  "just within unyielding_ms, again and again": awhile(
    "tostring(slow) yield()",
    'local slow = setmetatable({}, {__tostring = function() local stop = now() + 0.02 while now() < stop do end return "" end})',
  ),
  "many tasks ending in a large VM":
    "for i = 1, 500 do spawn(sleep, 1) end yield() kept = {} for i = 1, 60000 do kept[i] = {} end sleep(1.5) kept = nil",
  "destroying nested bags": `
    local bags = {clone("items/bag")}
    for i = 2, 490 do bags[i] = clone("items/bag", bags[i - 1]) end
    for i = 1, 490 do clone("items/pebble", bags[#bags]) end
    for i = #bags, 1, -1 do destroy(bags[i]) end`,
  "matching many words": 'fill("items/pebble", 990) match(("pebble "):rep(9000))',
}).map(([name, code]) => ({ name, code }));

async function play(admin: Player, aftermathMs: number): Promise<void> {
  await admin.ask('run\r\neval while not here:get("over") do sleep(0.05) end', /=> nil/);
  await delay(aftermathMs);
}

async function* worstOf(kind: string, cases: readonly Case[], aftermathMs = AFTERMATH_MS): AsyncIterable<Figure> {
  const homes = cases.map(({ code }, n) => homeWith(nameOf(n), `${ANNOUNCE_END} ${code}`));
  const server = await Server.mummer(Object.assign({}, ...homes), { limits: { builder_carried: 5000 } });
  const [admin, bystander] = [await server.joinAsAdmin(), await server.join("Bystander")];
  await bystander.lookDuring(delay(1000));
  const stalls: Figure[] = [];
  for (const [n, { name }] of cases.entries()) {
    await admin.ask(`goto /home/${nameOf(n)}/arena`, /Exits:/);
    const run = play(admin, aftermathMs);
    stalls.push({ label: `– ${name}`, value: Math.max(...(await bystander.lookDuring(run))), unit: "ms" });
  }
  await server.stop();
  stalls.sort((a, b) => b.value - a.value);
  const value = stalls[0]?.value ?? Number.NaN;
  yield { label: `longest look beside ${cases.length} ${kind}`, value, unit: "ms", target: { most: 30 } };
  yield* stalls.slice(0, SHOWN);
}

export const stalls: Benchmark = {
  name: "stalls",
  about: "a bystander's slowest look, while builders' scripts misbehave one at a time",
  async *run(): AsyncIterable<Figure> {
    yield* worstOf("runaways in plain Lua", RUNAWAYS, PLAIN_AFTERMATH_MS);
    yield* worstOf("runaways in the SDK", SDK_RUNAWAYS);
    yield* worstOf("scripts that only just keep to the limits", HOGS);
  },
};
