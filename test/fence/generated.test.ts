// A visitor walks in and out of homes that were made at random, and about town, and comes to no harm.
// `npm run fence` tries 1,000 homes, and a ninth as many areas. FENCE_SEED is the seed of the first, and FENCE_HOMES how many.

import { expect, test } from "vitest";
import { isPlayer } from "../../src/protocol/ids.ts";
import { ENGINE, inBackground } from "../../src/protocol/messages.ts";
import { seededRandom } from "../../src/runtime/seeded-random.ts";
import { REFERENCE } from "../../src/sdk/reference.ts";
import { REWARDS } from "../../src/world/areas.ts";
import { openStage } from "../support/stage.ts";
import { greedyTrick, NAMES, randomHome, TELLTALE, TRICKS, VERBS } from "./homes.ts";

const FIRST = Number(process.env.FENCE_SEED ?? 1);
const SEEDS = Array.from({ length: Number(process.env.FENCE_HOMES ?? 36) }, (_, n) => FIRST + n);
const STEPS = 30;
const VIC = "player:vic";
const MARK = /^\[[^\]]*, by (Bea|\/wood)\] /;
const BUDGET = 60;
/** Small, so that homes which fill them are quick to play. */
const LIMITS = { builder_objects: 90, builder_tasks: 60, chain_depth: 12, chain_tasks: 20 };

const HELPINGS = [
  "/get all",
  "/get all from box",
  "/get all from basket",
  "/put all in basket",
  "/melt sword",
  "/rub box",
];

const TOWN = {
  "/town/plugins/melting": `command("melt", function(_, rest)
    local sword = match(rest)
    if sword and sword:is("/town/items/sword") and environment().path ~= "/start" and environment().path ~= "/town/lane" then destroy(sword) end
  end)`,
  "/start": `set_short("The square") add_exit("in", "/home/bea/home") add_exit("east", "/town/lane")
    add_object("/town/npcs/clerk") add_object("/town/items/chest") add_item("sign", "Keep off the grass.")
    add_action("outfit", nil, function() self.exchange(50, "/town/items/sword", 2, "/town/items/basket", 1) end)`,
  "/town/lane": 'set_short("A lane") add_exit("west", "/start")',
  "/town/npcs/clerk": `set_short("the town clerk")
    function exports.ask() return self.askText("Yes?") end
    function on_talk() self.say("Noted: " .. exports.ask()) end`,
  "/town/items/chest": 'set_short("an oak chest") set_fields{container = true, fixed = true}',
  "/town/items/sword": 'set_short("an iron sword")',
  "/town/items/basket": 'set_short("a basket") set_fields{container = true}',
};

class Visit {
  /** All that Vic typed and saw, for the message of a failure. */
  story = "";
  /** What a builder's script has logged of Vic's secrets. */
  overheard = [];
  /** Whether Vic's last command in town could have been a use of one of Bea's things. */
  using = false;

  constructor(stage, random, owner) {
    Object.assign(this, { stage, random, owner });
  }

  get places() {
    return this.stage.world.places;
  }

  get inTown() {
    return this.places.ownerOf(this.places.roomOf(VIC)) !== this.owner;
  }

  pick(choices) {
    return choices[Math.floor(this.random() * choices.length)];
  }

  beasIn(holder) {
    return this.places.everythingIn(holder).filter(({ id }) => this.places.ownerOf(id) === this.owner);
  }

  async logIn() {
    // Vitest keeps every spy until the file ends, so a spy here would keep a thousand worlds in memory.
    this.stage.world.reports.print = (_, text) => {
      if (!text.startsWith("/wood has run short")) this.overheard.push(text);
    };
    this.ann = await this.stage.join("Ann");
    this.bea = await this.stage.join("Bea", {
      role: "builder",
      at: `${this.owner === "bea" ? "/home/bea" : this.owner}/home`,
    });
    await this.bea.type("log off");
    this.vic = await this.stage.join("Vic");
    this.vic.take();
  }

  /** Does something, and checks what must hold at every moment. Gives what Vic saw. */
  async step(label, act) {
    const wasInTown = this.inTown;
    const seen = ((await act()) ?? "") + this.vic.take();
    this.story += `${this.vic.prompt}${label}\n${seen}`;
    const shownInTown = this.ann.take() + (wasInTown && this.inTown && label !== "in" ? seen : "");
    expect(shownInTown.split("\n").filter((line) => line.includes(TELLTALE) && !MARK.test(line))).toEqual([]);
    if (this.inTown && !this.using) expect(this.vic.prompt).not.toMatch(/by (Bea|\/wood)/);
    const mayBeUnmarked = this.owner !== "bea" && !this.inTown;
    if (!mayBeUnmarked && !/^(> |\[your answer, or \/q\] > )$/.test(this.vic.prompt))
      expect(this.vic.prompt).toMatch(MARK);
    expect(this.beasIn(VIC).length).toBeLessThanOrEqual(this.stage.world.limits.builder_carried);
    expect(this.overheard).toEqual([]);
    return seen;
  }

  type(line, using = false) {
    this.using = using && this.inTown;
    return this.step(line, () => this.vic.type(line));
  }

  wait(seconds) {
    return this.step(`(${seconds} s pass)`, () => this.stage.wait(seconds));
  }

  /** Vic sees whose question it is, and ends it before he says anything private. */
  async endQuestion() {
    if (MARK.test(this.vic.prompt) || (!this.inTown && this.vic.prompt !== "> " && this.owner !== "bea"))
      await this.type("/q");
  }

  async handleThings() {
    const name = () => this.pick([...NAMES.slice(0, 3), this.pick(NAMES)]);
    const own = () => this.pick(["sword", "basket", "2.sword", "all", name()]);
    const line = this.pick([
      ...[`get ${name()}`, "get all", `get all from ${name()}`, `look ${name()}`, `talk ${name()}`, "look"],
      ...[`drop ${own()}`, `put ${own()} in ${this.pick(["box", "basket"])}`, `give ${own()} to imp`],
      ...[`${this.pick(VERBS)} ${name()}`, this.pick(VERBS), "give 5 gold to imp", "inventory"],
    ]);
    await this.type(`/${line}`, true);
    if (MARK.test(this.vic.prompt) && this.random() < 0.5) await this.type(this.pick(["", "1", "yes"]), true);
  }

  /** Carries her things out, uses one, turns to something else, and may put one down. */
  async takeSouvenirs() {
    await this.type("/get all", true);
    await this.type("recall");
    const own = this.pick(NAMES.slice(0, 3));
    for (const verb of [...VERBS, "talk"]) {
      await this.type(`/${verb} ${own}`, true);
      await this.endQuestion();
    }
    await this.type(this.pick(["inventory", `drop ${own}`, `drop ${own}`]));
    await this.wait(5);
  }

  async keepSecrets() {
    if (!this.inTown) await this.takeSouvenirs();
    await this.endQuestion();
    await this.type(this.pick(["say secret", "tell ann secret", "emote secret"]));
    await this.type(`${this.pick(VERBS)} ${this.pick(["", "ann ", "to ann "])}secret`);
    if (this.places.roomOf(VIC) !== "/start") return;
    await this.type("talk clerk");
    await this.wait(8);
    expect(await this.type("my secret")).toContain("Noted: my secret");
  }

  /** What lies in town is anyone's to take, so she tries only in her own rooms. */
  async letBeaHelpHerself() {
    if (this.places.ownerOf(this.places.roomOf("player:bea")) !== this.owner) return;
    await this.step("(Bea helps herself)", () => this.bea.type(...HELPINGS).then(() => ""));
  }

  async wander() {
    const chance = this.random();
    const way = () => this.pick(this.inTown ? ["in", "in", "east", "west"] : ["out", "out", "north", "south"]);
    if (chance < 0.2) return this.endQuestion().then(() => this.type(this.inTown ? way() : `/${way()}`));
    if (chance < 0.24) return this.type("recall");
    if (chance < 0.36) return this.wait(this.pick([1, 5, 12]));
    if (chance < 0.5) return this.keepSecrets();
    if (chance < 0.54) return this.letBeaHelpHerself();
    if (chance < 0.99) return this.handleThings();
    await this.stage.restart(5);
    await this.logIn();
  }

  async goHome(things) {
    await this.type("recall");
    expect(this.places.roomOf(VIC)).toBe("/start");
    await this.wait(3);
    expect(await this.type("say I am back")).toContain('You say, "I am back"');
    await this.type("reclaim");
    // What he put down in town is still there.
    for (const id of things) {
      const holders = this.places.outwards(id);
      expect(holders.at(-1)).toMatch(/^\/(start|town\/lane)$/);
      expect(holders.filter((holder) => this.places.ownerOf(holder) === this.owner || holder === "player:bea")).toEqual(
        [],
      );
    }
    await this.type("drop all");
    await this.wait(61);
    // Her own scripts may have brought Bea to town, with what she carries.
    const lying = [...this.beasIn("/start"), ...this.beasIn("/town/lane")].filter(
      ({ id, worth }) => !this.places.carrierOf(id) && !worth,
    );
    expect(lying.map(({ id }) => id)).toEqual([]);
    if (this.owner === "bea") expect(await this.type("inventory")).toContain("You have 50 gold.");
    await this.type("in");
    await this.vic.type("quit");
    expect(this.vic.connected).toBe(false);
    // Bea's limits also refuse the world's hooks that her own scripts set off.
    const notHers = this.stage.errors.filter((error) =>
      /engine fault|^\/(start|town|std)(?!.*limits\.(builder|chain)_)/.test(error),
    );
    expect(notHers).toEqual([]);
  }
}

test.for(SEEDS)("the home of seed %i", async (seed, { onTestFailed }) => {
  const random = seededRandom(seed);
  const visit = new Visit(await openStage({ ...TOWN, ...randomHome(random) }, LIMITS), random, "bea");
  onTestFailed(() => console.error(visit.story));
  expect([...visit.stage.world.library.faults.values()]).toEqual([]);
  await visit.logIn();
  await visit.type("outfit");
  const things = [...visit.places.contents(VIC)].map(({ id }) => id);
  expect(things).toHaveLength(3);
  await visit.type("in");
  for (let step = 0; step < STEPS; step++) await visit.wander();
  await visit.goHome(things);
});

/** All the gold, experience and area's item value that there is, whoever has it. */
async function wealthOf({ stage, places }: Visit) {
  const everything = [...places.all()];
  const total = async (key: string, things = everything) => {
    const read = ({ id }) => stage.world.router.ask(ENGINE, id, { type: "read", tier: "field", key }, inBackground());
    const values = Promise.all(things.map((thing) => read(thing).catch(() => 0)));
    await stage.wait(0);
    return (await values).reduce((sum: number, value) => sum + Number(value), 0);
  };
  const players = everything.filter(({ id }) => isPlayer(id));
  return { gold: await total("gold"), items: await total("value"), xp: await total("xp", players) };
}

test.for(SEEDS.slice(0, Math.ceil(SEEDS.length / 9)))("the area of seed %i", async (seed, { onTestFailed }) => {
  const random = seededRandom(seed);
  const town = {
    ...TOWN,
    "/start": TOWN["/start"].replace("/home/bea", "/wood"),
    "/town/lane": `${TOWN["/town/lane"]} add_object("/town/npcs/rat")`,
    "/town/npcs/rat": 'inherit("/std/lib/creature") set_fields{xp = 999}',
  };
  const stage = await openStage(town, LIMITS);
  const visit = new Visit(stage, random, "/wood");
  onTestFailed(() => console.error(visit.story));
  const ada = await stage.join("Ada", { role: "admin" });
  await ada.type("grant ada /wood", `areas budget /wood gold ${BUDGET} items ${BUDGET} xp ${BUDGET}`);
  for (const [path, text] of Object.entries(randomHome(random, "/wood")).reverse())
    expect(await stage.world.library.save({ path, text, author: "Bea" })).toMatchObject({ status: "saved" });
  await visit.logIn();
  await ada.type("grant bea /wood", "quit");
  await visit.type("outfit");
  const things = [...visit.places.contents(VIC)].map(({ id }) => id);
  await visit.type("in");
  for (let step = 0; step < STEPS; step++) {
    await visit.wander();
    await visit.step("(Bea evaluates)", () =>
      visit.bea.type(`/eval local p = me ${greedyTrick(random)}`).then(() => ""),
    );
  }
  const wealth = await wealthOf(visit);
  expect(stage.world.places.gold).toBe(wealth.gold);
  const { spent } = stage.world.areas.get("/wood");
  expect(spent.gold + spent.items + spent.xp).toBeGreaterThan(0);
  for (const reward of REWARDS) {
    expect(wealth[reward] - (reward === "gold" ? 50 : 0)).toBeLessThanOrEqual(spent[reward]);
    expect(spent[reward]).toBeLessThanOrEqual(BUDGET);
  }
  await visit.goHome(things);
});

test("the homes try every function that acts or waits", () => {
  const untried = REFERENCE.filter(({ fn }) => fn.kind === "acts" || fn.kind === "waits")
    .map(({ name }) => name)
    .filter((name) => !TRICKS.some((trick) => new RegExp(`\\b${name}\\(`).test(trick)));
  expect(untried).toEqual([]);
});
