// Bots that pass numbered gems and gold about, and an audit of what is left after servers have been killed under them.

import { expect } from "vitest";
import type { Client } from "./client.ts";

const GEMS = Array.from({ length: 8 }, (_, n) => `gem${n}`);
const PURSE = 1000;
export const TRADERS = ["Ann", "Bob", "Cat", "Dan"];

const hall = (next) => `
  add_exit("north", "${next}")
  add_action("tip", nil, function(ob)
    if self.exchange(-1, "/mint/items/token", 1) then tell(ob, "Tipped.") end
  end)
  add_action("count", nil, function(ob)
    state[ob.name] = (state[ob.name] or 0) + 1
    tell(ob, ("Counted %s %s %d."):format(this().path, ob.name, state[ob.name]))
  end)
  function long()
    local counts = {}
    for name, n in pairs(state) do counts[#counts + 1] = ("Counted %s %s %d."):format(this().path, name, n) end
    return table.concat(counts, " ")
  end`;

/** Each gem counts its own moves in its short description, so whoever sees it move learns how far it has got. */
const GEM = `
  function on_moved() this():add("moves", 1) end
  function short() return ("%s/%d"):format(this().path:match("%w+$"), this():get("moves") or 0) end`;

export const MARKET = {
  "/start": `${hall("/east/hall")} ${GEMS.map((gem, n) => `add_object("/mine${n % 3}/items/${gem}")`).join(" ")}`,
  "/east/hall": hall("/west/hall"),
  "/west/hall": hall("/start"),
  "/mint/items/token": 'set_short("token")',
  "/std/lib/player": `set_fields{gold = ${PURSE}}`,
  ...Object.fromEntries(GEMS.map((gem, n) => [`/mine${n % 3}/items/${gem}`, GEM])),
};

export const UNLIMITED = "[limits]\ncommands_per_second = 0\nlogins_per_minute = 0\nconnections_per_address = 0\n";

export class Market {
  /** Commands that were answered. */
  answered = 0;
  private readonly random: () => number;
  private readonly clients: [name: string, client: Client][] = [];
  private pings = 0;

  constructor(random: () => number) {
    this.random = random;
  }

  /** Watches what the client is shown from now on. */
  enrol(name: string, client: Client): Client {
    this.clients.push([name, client]);
    return client;
  }

  /** Until the connection closes, or `going` says to stop. */
  async trade(client: Client, going = () => true, patienceMs?: number): Promise<void> {
    const pick = (items) => items[Math.floor(this.random() * items.length)];
    while (going()) {
      const [gem, other] = [pick(GEMS), pick(TRADERS)];
      const gold = `give ${1 + Math.floor(this.random() * 9)} gold to ${other}`;
      const line = pick([
        `get ${gem}`,
        "get all.gem",
        `drop ${gem}`,
        `give ${gem} to ${other}`,
        gold,
        gold,
        "tip",
        "count",
        "north",
        "say hello",
      ]);
      try {
        await this.run(client, line, patienceMs);
      } catch (error) {
        if (/^The connection closed/.test(error.message)) return;
        throw error;
      }
      this.answered++;
    }
  }

  /** With every trader logged in and still. Walks the first of them once round the halls. */
  async audit(clients: readonly Client[]): Promise<void> {
    const seen = this.clients.map(([name, client]) => [name, client.transcript]);
    let purses: string[];
    const total = async () => {
      purses = await Promise.all(clients.map((client) => this.run(client, "inventory")));
      return purses.reduce(
        (sum, purse) => sum + Number(/You have (\d+) gold/.exec(purse)[1]) + count(purse, /^ +token$/gm),
        0,
      );
    };
    // Gold that was in the mail arrives a moment after a start.
    await expect.poll(total, { timeout: 15_000 }).toBe(PURSE * TRADERS.length);
    const looks = [];
    for (let n = 0; n < 3; n++) looks.push(await this.run(clients[0], "north"));
    const now = [...purses, ...looks].join("\n");
    expect(now.match(/gem\d(?=\/)/g).sort()).toEqual(GEMS);

    const before = seen.map(([, text]) => text).join("\n");
    const kept = highest(now);
    for (const [what, n] of highest(before)) expect(kept.get(what), what).toBeGreaterThanOrEqual(n);
    for (const [n, name] of TRADERS.entries()) {
      const tips = seen
        .filter(([who]) => who === name)
        .reduce((sum, [, text]) => sum + count(text, /^(> )?Tipped\./gm), 0);
      expect(count(purses[n], /^ +token$/gm), `${name}'s tokens`).toBeGreaterThanOrEqual(tips);
    }
  }

  private run(client: Client, line: string, patienceMs?: number): Promise<string> {
    const word = `ping${++this.pings}`;
    client.send(`${line}\r\n${word}`);
    // A line is lost if the node that ran its player dies, and goes unanswered if that of its room does.
    return client.expect(new RegExp(`"${word}"|That did not finish|That is taking a long time`), patienceMs);
  }
}

function count(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}

/** The highest count shown for each gem's moves and each hall's tallies. */
function highest(text: string): Map<string, number> {
  const found = new Map();
  for (const [, what, n] of text.matchAll(/(gem\d|Counted \S+ \w+)[/ ](\d+)/g)) {
    found.set(what, Math.max(found.get(what) ?? 0, Number(n)));
  }
  return found;
}
