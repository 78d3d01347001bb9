// Players who swap gems at fixed prices, so that each one's gold and gems are always worth the same in all.

import { expect } from "vitest";
import type { Client } from "../support/client.ts";

export const NAMES = ["Ann", "Bob", "Cat", "Dan"];
const WORTH = 40;
const GEMS = [1, 2, 3, 4, 5, 6, 7, 8];

export const STALL = `
  local function some(ob, bits)
    local items, worth = {}, 0
    for n, gem in ipairs(ob:contents()) do
      if bits >> n & 1 == 1 then items[#items + 1], worth = gem, worth + tonumber(gem.path:sub(-1)) end
    end
    return items, worth
  end
  add_action("trade", nil, function(ob, rest)
    local name, mine, theirs = rest:match("(%a+) (%d+) (%d+)")
    local other = find_player(name)
    local given, price = some(ob, tonumber(mine))
    local taken, cost = some(other, tonumber(theirs))
    local ran, done = pcall(swap, ob, {gold = cost, items = given}, other, {gold = price, items = taken})
    tell(ob, ran and done and price ~= cost and "Swapped." or "Nothing.")
  end)`;

export const BAZAAR = {
  "/start": `${STALL}
    add_action("stock", nil, function(ob, rest)
      local n = tonumber(rest)
      self.exchange(-n, "/mine" .. n % 3 .. "/items/gem" .. n, 1)
    end)`,
  "/std/lib/player": `set_fields{gold = ${WORTH}}`,
  ...Object.fromEntries(GEMS.map((n) => [`/mine${n % 3}/items/gem${n}`, `set_short("gem${n}")`])),
};

export function stocking(seat: number): string[] {
  return [`stock ${seat + 1}`, `stock ${8 - seat}`];
}

export function randomTrade(random: () => number): string {
  const below = (n) => Math.floor(random() * n);
  return `trade ${NAMES[below(NAMES.length)]} ${below(512)} ${below(512)}`;
}

/** Half of a swap would change what an inventory is worth. Gives the gems. */
export function expectWhole(inventory: string): number[] {
  const gems = [...inventory.matchAll(/^ +gem(\d)$/gm)].map(([, n]) => Number(n));
  const gold = Number(/You have (\d+) gold/.exec(inventory)[1]);
  expect(
    gems.reduce((sum, n) => sum + n, gold),
    inventory,
  ).toBe(WORTH);
  return gems;
}

export function expectConserved(inventories: readonly string[]): void {
  expect(inventories.flatMap(expectWhole).sort()).toEqual(GEMS);
}

export async function enter(client: Client, seat: number, isNew: boolean): Promise<Client> {
  await (isNew ? client.signUp(NAMES[seat]) : client.logIn(NAMES[seat]));
  if (isNew) for (const line of stocking(seat)) await client.ask(line, "You receive");
  return client;
}

export async function audit(clients: readonly Client[]): Promise<void> {
  expectConserved(await Promise.all(clients.map((client) => client.ask("inventory", /You have \d+ gold/))));
}

/** Trades and checks its own inventory until the connection closes, or `going` says to stop. It hears of each swap. */
export async function trade(client: Client, random: () => number, going: (swapped: boolean) => boolean) {
  for (let round = 0, seen = ""; going(seen.includes("Swapped.")); round++) {
    try {
      // A line is lost if the node that ran it dies, so the last one is there to be waited for.
      const word = `ping${round}`;
      client.send(`${randomTrade(random)}\r\ninventory\r\n${word}\r\n${word}`);
      seen = await client.expect(`"${word}"`, 40_000);
    } catch (error) {
      if (/^The connection closed/.test(error.message)) return;
      throw error;
    }
    for (const inventory of seen.match(/.*?You have \d+ gold/gs) ?? []) expectWhole(inventory);
  }
}
