// The soak's world, and what its players and its builder do there, again and again.

import { setTimeout as delay } from "node:timers/promises";
import type { Random } from "../src/runtime/clock.ts";
import { Client } from "../test/support/client.ts";

export interface Site {
  readonly telnetPort: number;
  readonly httpPort: number;
  readonly claimCode: string;
  readonly random: Random;
  readonly counts: { logins: number; edits: number; instances: number; drops: number };
  readonly over: () => boolean;
}

const ACCOUNTS_EACH = [..."abcde"];
const PAUSE_MS = 2500;

const PEDLAR = `set_name("pedlar")
function on_talk(player)
  finally(function() state.talks = (state.talks or 0) + 1 end)
  if self.askYesNo("A bun?") then self.exchange(0, "/town/items/bun", 1) end
  self.say("Good day.")
end`;

const SQUARE = `set_short("Square")
add_exit("east", "lane")
add_object("/town/npcs/pedlar")
add_action("descend", nil, function(ob) enter_fieldset("/cave/fieldsets/cave", ob) end)
add_action("trip", nil, function(ob) tell(ob, "Oops.") error("on purpose") end)`;

export const WORLD: Readonly<Record<string, string>> = {
  "mummer.toml": `start = "/town/square"
link_grace_seconds = 3
idle_sleep_seconds = 10
[limits]
logins_per_minute = 0`,
  "town/square.lua": SQUARE,
  "town/lane.lua": 'set_short("Lane") add_exit("west", "square")',
  "town/npcs/pedlar.lua": PEDLAR,
  "town/items/bun.lua": `set_name("bun")
add_action("nibble", "bun", function(ob) tell(ob, "All gone.") destroy(this()) end)`,
  "cave/mouth.lua": 'set_short("Cave") add_exit("out", "/town/square")',
  "cave/npcs/bat.lua": `set_name("bat")
function on_create() spawn(function() while true do sleep(0.5) state.flaps = (state.flaps or 0) + 1 end end) end`,
  "cave/fieldsets/cave.lua": `fieldset{rooms = {"~/mouth"}, exit = "/town/square", time_limit = 4}
function on_start() clone("~/npcs/bat", "~/mouth") clone("/town/items/bun", "~/mouth") end`,
};

/** Takes turns at a few accounts, so that each is logged out and asleep between its visits. */
export async function play(site: Site, family: string): Promise<void> {
  for (let visit = 0; !site.over(); visit++) {
    const name = `${family}${ACCOUNTS_EACH[visit % ACCOUNTS_EACH.length]}`;
    let client = await enter(site, name, visit < ACCOUNTS_EACH.length);
    await client.ask("east", "Lane");
    await client.ask(`say visit ${visit}`, `visit ${visit}`);
    if (site.random() < 0.2) {
      drop(site, client);
      client = await enter(site, name, false);
    }
    await client.ask("west", "Square");
    await client.ask("trip", "Oops.");
    await client.ask("talk pedlar", "A bun?");
    if (site.random() < 0.2) drop(site, client);
    else await explore(site, client);
    await delay(PAUSE_MS);
  }
}

/** Saves the scripts that the players are using, so that their objects take new code in mid-task. */
export async function build(site: Site): Promise<void> {
  const builder = await enter(site, "Builder", true);
  await builder.ask(`claim ${site.claimCode}`, "now an admin");
  while (!site.over()) {
    const [path, source] = site.random() < 0.5 ? ["/town/square", SQUARE] : ["/town/npcs/pedlar", PEDLAR];
    for (const line of [`write ${path}`, ...source.split("\n"), `-- edit ${++site.counts.edits}`]) builder.send(line);
    await builder.ask(".", `Saved ${path}`);
    await builder.ask(`eval ${site.counts.edits} + 1`, "=> ");
    await delay(PAUSE_MS);
  }
  builder.drop();
}

async function explore(site: Site, client: Client): Promise<void> {
  await client.ask("yes", "Good day.");
  await client.ask("nibble bun", "All gone.");
  await client.ask("descend", "Cave");
  site.counts.instances++;
  const chance = site.random();
  if (chance < 0.3) return drop(site, client);
  // The others wait for the clock to put them out.
  if (chance < 0.9) client.send("out");
  await client.expect("Square");
  client.send("quit");
  await client.closed;
}

async function enter(site: Site, name: string, isNew: boolean): Promise<Client> {
  const client = await (site.random() < 0.5 ? Client.telnet(site.telnetPort) : Client.websocket(site.httpPort));
  await (isNew ? client.signUp(name) : client.logIn(name));
  site.counts.logins++;
  return client;
}

function drop(site: Site, client: Client): void {
  client.drop();
  site.counts.drops++;
}
