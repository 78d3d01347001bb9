// Objects that use all the CPU that they can get for a while, and count the work that they got done.

import { setTimeout as delay } from "node:timers/promises";
import { ROOM } from "./folder.ts";
import type { Player } from "./player.ts";
import type { Server } from "./server.ts";

/** Time for every spinner to get going before its work counts. */
const LEAD_SECONDS = 2;

/** It waits now and then, to stay within `turn_ms`. */
const SPINNER = `
  function spin(from, to)
    local rounds = 0
    for round = 1, math.maxinteger do
      for _ = 1, 2000 do end
      local time = now()
      if time >= to then break elseif time >= from then rounds = rounds + 1 end
      if round % 1000 == 0 then yield() end
    end
    environment():add("rounds", rounds)
    environment():add("finished", 1)
  end
  exports.start = public(function(from, to) after(from - ${LEAD_SECONDS / 2} - now(), "spin", from, to) end)`;

/** How many spinners each area has. An area under `/home` is a builder's. */
export type Crowd = ReadonlyMap<string, number>;

export function scriptsFor(crowd: Crowd): Record<string, string> {
  return Object.fromEntries(
    [...crowd].flatMap(([area, count]) => [
      [`${area}/mill`, `${ROOM} add_object("items/spinner", {count = ${count}})`],
      [`${area}/items/spinner`, SPINNER],
    ]),
  );
}

export interface Spin {
  /** The rounds that each area got done, in the crowd's order. */
  readonly rounds: readonly number[];
  /** How long each of a bystander's looks took meanwhile. */
  readonly looks: readonly number[];
}

export async function spin(server: Server, crowd: Crowd, seconds: number): Promise<Spin> {
  const [admin, bystander] = [await server.joinAsAdmin(), await server.join("Bystander")];
  await bystander.lookDuring(delay(1000));
  const mills = [...crowd.keys()].map((area) => `find("${area}/mill")`);
  const from = Date.now() / 1000 + LEAD_SECONDS;
  const start = `for _, it in ipairs(mill:contents()) do call(it, "start", ${from}, ${from + seconds}) end`;
  await admin.ask(`eval for _, mill in ipairs{${mills.join()}} do ${start} end`, /=> nil/);
  await delay(from * 1000 - Date.now());
  const looks = await bystander.lookDuring(delay(seconds * 1000));
  const rounds: number[] = [];
  for (const [area, count] of crowd) rounds.push(await roundsOf(admin, area, count));
  return { rounds, looks };
}

function roundsOf(admin: Player, area: string, count: number): Promise<number> {
  const wait = `while mill:get("finished") ~= ${count} do sleep(0.05) end`;
  return admin.evaluate(`local mill = find("${area}/mill") ${wait} return mill:get("rounds")`);
}
