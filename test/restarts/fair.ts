// Bots that run errands at the fair over one connection after another, and the audit of what they leave.

import { setTimeout as delay } from "node:timers/promises";
import { expect, onTestFailed } from "vitest";
import { seededRandom } from "../../src/runtime/seeded-random.ts";
import type { Client } from "../support/client.ts";
import { GEMS, GIFT, PURSE, STALLS } from "./fair-world.ts";

export const VISITORS = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay"];

/** How long one errand may take on one connection before it counts as stuck. */
const PATIENCE_MS = 30_000;
/** What a session says when the node that ran its player dies with a line under way. */
const LOST_LINE = "That did not finish|That is taking a long time";
const LABEL = /<(\w+) (\d+) (\w+)>( Which number)?/g;

export class Visitor {
  readonly name: string;
  /** Errands that it has set out on. */
  errands = 0;
  /** Where it began its latest errand, which may outlast the connection. */
  stall = "smith";
  private readonly random: () => number;
  private readonly clients: Client[] = [];
  /** How much of the latest connection's text it has looked through for questions. */
  private read = 0;
  private marks = 0;

  constructor(name: string, random: () => number) {
    this.name = name;
    this.random = random;
  }

  get client(): Client {
    return this.clients.at(-1);
  }

  get transcript(): string {
    return this.clients.map(({ transcript }) => transcript).join("\n[a new connection]\n");
  }

  /** Plays on this connection from now on, once it has been logged in. */
  connect(client: Client): Client {
    this.clients.push(client);
    this.read = 0;
    return client;
  }

  /** Ends in the square with no errand under way, once `going` says to stop. Throws if the connection closes. */
  async play(going: () => boolean): Promise<void> {
    for (;;) {
      const room = await this.finishErrand();
      if (room === STALLS.bridge) this.client.send("south");
      else if (room !== "/start") this.client.send(this.pick(["pray", "out"]));
      else if (going()) this.beginErrand();
      else return;
    }
  }

  private beginErrand(): void {
    const other = this.pick(VISITORS.filter((name) => name !== this.name));
    const [stall, line] = this.pick([
      ...["smith", "grocer", "teller", "porter", "witch", "warden"].map((name) => [name, `talk ${name}`]),
      ["grocer", "give apple to grocer"],
      ["bridge", "north"],
      ["witch", "drink potion"],
      ["broker", `barter ${other}`],
      [
        "broker",
        this.pick(["get gem", "get gem", "drop gem", `give gem to ${other}`, `give ${GIFT} gold to ${other}`]),
      ],
    ]);
    this.errands++;
    this.stall = stall;
    this.client.send(line);
  }

  /** A crash may lose a typed line or the text that it led to, so it asks how things stand. Gives its room. */
  private async finishErrand(): Promise<string> {
    const deadline = Date.now() + PATIENCE_MS;
    while (Date.now() < deadline) {
      const answer = new RegExp(`Standing ${++this.marks}: (\\w+) in (\\S+)\\.\\n|${LOST_LINE}`);
      this.client.send(`standing ${this.stall} ${this.marks}`);
      const [, standing, room] = answer.exec(await this.client.expect(answer, PATIENCE_MS));
      if (standing === "free") return room;
      await delay(this.random() * 40);
      this.answerQuestion();
    }
    throw new Error(`${this.name} is stuck at the ${this.stall}.`);
  }

  private answerQuestion(): void {
    const text = this.client.transcript;
    const end = text.lastIndexOf("\n") + 1;
    const [, , ticket, step, wantsNumber] = [...text.slice(this.read, end).matchAll(LABEL)].at(-1) ?? [];
    this.read = end;
    // If its question were over, `no` would be short for `north`.
    if (step && step !== "done") this.client.send(wantsNumber ? ticket : this.pick(["yes", "yes", "nope"]));
  }

  private pick<T>(items: readonly T[]): T {
    return items[Math.floor(this.random() * items.length)];
  }
}

/** If the test fails, it prints the last that each has read. */
export function newVisitors(seed: number): Visitor[] {
  const visitors = VISITORS.map((name, n) => new Visitor(name, seededRandom(seed * 100 + n)));
  onTestFailed(() => {
    for (const { name, transcript } of visitors) {
      const lines = transcript.split("\n").filter((line) => !/: served in|Stock: /.test(line));
      console.log(lines.slice(-100).join(`\n${name}: `));
    }
  });
  return visitors;
}

/** With every visitor at rest. Hooks and potions may still be finishing, so the counts have a while to agree. */
export async function audit(visitors: readonly Visitor[]): Promise<void> {
  const stocktake = async () => {
    const text = await visitors[0].client.ask(`stocktake ${VISITORS.join(" ")}`, /Stock: .*\n/);
    return JSON.parse(/Stock: (.*)\n/.exec(text)[1]);
  };
  const { ringer } = await stocktake();
  await expect.poll(async () => discrepancies(await stocktake(), ringer.counts.peals), { interval: 200 }).toEqual([]);
  expectNothingRepeated(visitors);
}

/** Had anything that a player read been undone, a ticket would be given out twice or an errand would go back a step. */
function expectNothingRepeated(visitors: readonly Visitor[]): void {
  const seen = new Set<string>();
  for (const { name, transcript } of visitors) {
    const complaint = /.*(cut short|conversation is over|lapsed|went wrong|cannot be done|prevents it).*/;
    expect(complaint.exec(transcript)?.[0], `what ${name} read`).toBeUndefined();
    let previous: string;
    for (const [label, , , step] of transcript.matchAll(LABEL)) {
      const isAskedAgain = label === previous && step !== "done";
      if (seen.has(label) && !isAskedAgain) expect.fail(`${name} read ${label} a second time`);
      seen.add(label);
      previous = label;
    }
  }
}

function discrepancies(stock, earlierPeals: number): string[] {
  const found: string[] = [];
  const same = (what: string, actual: number, due: number) => {
    if (actual !== due) found.push(`${what}: ${actual}, and should be ${due}`);
  };
  const counted = (keeper: string, what: string): number => stock[keeper].counts[what] ?? 0;
  const held = (holder: string, path: string): number => stock[holder].held[path] ?? 0;
  const sum = (names: string[], of: (name: string) => number) => names.reduce((total, name) => total + of(name), 0);
  const stalls = Object.keys(STALLS);

  for (const stall of stalls) same(`${stall}'s finally`, counted(stall, "finally"), counted(stall, "begun"));

  const gifts = (name: string) => stock[name].gold - PURSE - sum(stalls, (stall) => counted(stall, `gold ${name}`));
  same("gold from nowhere", sum(VISITORS, gifts), 0);
  for (const name of VISITORS) {
    same(`${name}'s gold from nowhere`, gifts(name) - Math.round(gifts(name) / GIFT) * GIFT, 0);
    same(`${name}'s swords`, held(name, "/armoury/items/sword"), counted("smith", `swords ${name}`));
    same(`${name}'s apples`, held(name, "/trees/items/apple"), counted("grocer", `apples ${name}`));
    const potions = held(name, "/cauldron/items/potion");
    same(`${name}'s potions`, potions, counted("witch", `potions ${name}`));
    same(`${name}'s vigour`, stock[name].vigour, counted("witch", `brewed ${name}`) - potions);
    same(`${name}'s account`, stock[name].account, counted("teller", `deposits ${name}`));
  }
  same("apples left with the grocer", held("grocer", "/trees/items/apple"), 0);
  same("crossings", counted("bridge", "crossings"), counted("bridge", "tolls"));
  same("deposits in the vault", counted("vault", "deposits"), counted("teller", "begun"));

  const holders = ["square", ...VISITORS];
  same("gems", stock.gems.length, GEMS.length);
  for (const { path, moved } of stock.gems) {
    const copies = sum(holders, (holder) => held(holder, path));
    same(`copies of ${path}`, copies, 1);
    const arrivals = sum(holders, (holder) => counted(holder, `in ${path}`));
    same(`on_moved of ${path}`, moved, arrivals);
    for (const holder of holders) {
      const byHooks = counted(holder, `in ${path}`) - counted(holder, `out ${path}`);
      same(`${path} with ${holder}, by its hooks`, byHooks, held(holder, path));
    }
  }

  const loads = counted("porter", "begun");
  for (const what of ["created", "walked"]) same(`mules ${what}`, counted("porter", what), loads);
  same("the shed's can_enter", counted("shed", "asked"), loads);
  for (const path of ["/stable/npcs/mule", "/cargo/items/crate"]) {
    same(`${path} on the quay`, held("quay", path), 0);
    same(`${path} in the shed`, held("shed", path), loads);
    same(`the quay's entered_inv of ${path}`, counted("quay", `in ${path}`), loads);
    same(`the quay's left_inv of ${path}`, counted("quay", `out ${path}`), loads);
    same(`the shed's entered_inv of ${path}`, counted("shed", `in ${path}`), loads);
  }

  for (const hook of ["on_start", "on_enter", "on_leave", "on_close"]) {
    same(`the crypt's ${hook}`, counted("warden", hook), counted("warden", "fees"));
  }
  same("relics of crypts that have closed", stock.relics, 0);

  same("the ringer's on_create", counted("ringer", "created"), 1);
  if (counted("ringer", "peals") <= earlierPeals) found.push("the ringer has stopped");
  return found;
}
