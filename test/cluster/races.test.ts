// Nodes that decide on the same thing in the same instant.

import { expect, test } from "vitest";
import { Accounts } from "../../src/accounts/accounts.ts";
import { withJournal } from "../../src/cli/with-journal.ts";
import { seededRandom } from "../../src/runtime/seeded-random.ts";
import { openPostgresStore } from "../../src/store/postgres-store.ts";
import { useServices } from "../support/services.ts";
import { BRISKLY, Huddle, keepApart, ON_FIRST, ON_SECOND, ON_THIRD } from "./huddle.ts";

const services = useServices();

const bag = (name) => `set_short("${name}") set_fields{container = true}`;
const WORLD = {
  "/start": `
    add_exit("north", "/yard/lawn", {door = "gate", closed = true, key = "/shop/items/key", reset = 3600})
    add_object("/shop/items/gem") add_object("/shop/items/sack") add_object("/yard/items/box")
    add_object("/shop/items/key")
    add_action("enter", nil, function(ob) enter_fieldset("/keep/fieldsets/keep", ob) end)
    local function first(ob, name)
      for _, holder in ipairs{ob, this()} do
        for _, thing in ipairs(holder:contents()) do if thing.path:find(name) then return thing end end
      end
    end
    add_action("smash", nil, function(ob, name) local it = first(ob, name) if it then destroy(it) end end)
    add_action("fill", nil, function(ob, name)
      local it = first(ob, name)
      if it then pcall(clone, "/shop/items/gem", it) end
    end)
    add_action("conjure", nil, function(ob, path) clone(path, this()) end)
    add_action("buy", nil, function(ob)
      local it = first(this(), "gem")
      if it then tell(ob, self.exchange(-1, it, 1) and "Sold." or "Gone.") end
    end)`,
  "/yard/lawn": 'add_exit("south", "/start", {door = "gate"})',
  "/keep/hall": 'add_exit("south", "/start") add_object("/shop/items/gem")',
  "/keep/fieldsets/keep": 'fieldset{rooms = {"/keep/hall"}, exit = "/start"}',
  "/shop/items/gem": `
    function on_moved() this():add("moves", 1) after(3600, "fade") end
    function fade() end
    function short() return "gem " .. (this():get("moves") or 0) end`,
  "/shop/items/key": 'set_short("key")',
  "/shop/items/sack": bag("sack"),
  "/yard/items/box": bag("box"),
  "/std/lib/player": "set_fields{gold = 100}",
};
const SLOTS = { "player:ann": ON_FIRST, "player:bob": ON_SECOND, "": ON_THIRD, "/shop": ON_SECOND, "/yard": ON_FIRST };

async function rivals(context) {
  keepApart();
  const huddle = await new Huddle(await services(context), WORLD, SLOTS).grow(3);
  const [ann, bob] = [await huddle.join("Ann"), await huddle.join("Bob", huddle.engines[1])];
  const race = async (hers, his) => {
    for (const seat of [ann, bob]) seat.take();
    await huddle.atOnce(2, () => [ann.send(hers), bob.send(his)]);
    return ann.take() + bob.take();
  };
  return { huddle, ann, bob, race };
}

test("of two who take, buy or break one thing at once, one succeeds", async (context) => {
  const { huddle, ann, bob, race } = await rivals(context);
  const dropAll = async () => [await ann.type("drop all"), await bob.type("drop all")];
  expect((await race("get gem", "get gem")).match(/You (take|get|pick up)/g)).toHaveLength(1);
  await dropAll();
  // The shop commits its requests before they leave, so they are held at the players' nodes until both have come.
  const held = [];
  for (const { router } of huddle.engines.map(({ world }) => world)) {
    const takeMessage = (to, envelope) => envelope.message.type === "exchange" && held.push([router, to, envelope]) > 0;
    router.detainer = { takeMessage, takeReply: () => false };
  }
  for (const seat of [ann, bob]) seat.send("buy");
  await expect.poll(() => held, BRISKLY).toHaveLength(2);
  for (const { world } of huddle.engines) world.router.detainer = undefined;
  await huddle.atOnce(2, () => held.map(([router, to, envelope]) => router.relayHere(to, envelope)));
  expect((ann.take() + bob.take()).match(/Sold\.|Gone\./g).sort()).toEqual(["Gone.", "Sold."]);
  await dropAll();
  await race("get gem", "smash gem");
  await race("smash sack", "get sack");
  const left = Object.keys(await huddle.expectCopiesTrue());
  expect(left.filter((id) => /gem|sack/.test(id))).toEqual([]);
  expect(huddle.errors).toEqual([]);
});

test("a door is not both locked and opened", async (context) => {
  const { ann, race } = await rivals(context);
  await ann.type("get key");
  expect((await race("lock gate", "open gate")).match(/You (lock|open) the gate/g)).toHaveLength(1);
});

test("of two saves of one script, the second learns of the first", async (context) => {
  const huddle = await new Huddle(await services(context), WORLD, SLOTS).grow(2);
  const save = ({ world }, n) => world.library.save({ path: "/yard/lawn", text: `-- ${n}`, author: "a", basedOn: 1 });
  const results = await Promise.all(await huddle.atOnce(2, () => huddle.engines.map(save)));
  expect(results.map(({ status }) => status).sort()).toEqual(["conflict", "saved"]);
  const winner = results.findIndex(({ status }) => status === "saved");
  for (const { world } of huddle.engines) expect(world.library.source("/yard/lawn").text).toBe(`-- ${winner}`);
});

test("a password holds though another node saves the account while it is checked", async (context) => {
  const huddle = await new Huddle(await services(context), WORLD, SLOTS).grow(2);
  const [here, there] = huddle.engines.map(({ world }) => world.accounts);
  await here.create("Ann", "open sesame", "player");
  await huddle.settle();
  const { hasher } = here;
  const matches = hasher.matches.bind(hasher);
  hasher.matches = (...args) => huddle.settle().then(() => matches(...args));
  there.setMuted("Ann", true);
  expect(await here.verify("Ann", "open sesame")).toBe(true);
});

test("the account command overwrites nothing that a node has saved since it looked", async (context) => {
  const huddle = await new Huddle(await services(context), WORLD, SLOTS).grow(1);
  const [{ world }] = huddle.engines;
  const outsider = withJournal(await openPostgresStore(huddle.url), async (journal) => {
    const accounts = await Accounts.open(journal, { cost: 16 });
    await world.accounts.create("Ann", "open sesame", "player");
    await huddle.settle();
    await accounts.create("Ann", "another word", "admin");
  });
  await expect(outsider).rejects.toThrow("Try again");
  expect(await world.accounts.verify("Ann", "open sesame")).toBe(true);
});

test("after a scramble, with nodes coming and going, every node's copy is what the database holds", {
  timeout: 120_000,
}, async (context) => {
  const huddle = await new Huddle(await services(context), WORLD, {}, 3).grow(3);
  const gateway = await huddle.add("gateway");
  const names = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay"];
  const seats = [];
  for (const name of names) seats.push(await huddle.join(name, gateway));
  const random = seededRandom(Number(process.env.CHAOS_SEED ?? 7));
  const pick = (items) => items[Math.floor(random() * items.length)];
  const line = () => {
    const [thing, holder, other] = [pick(["gem", "sack", "box"]), pick(["sack", "box"]), pick(names)];
    return pick([
      ...[`get ${thing}`, `drop ${thing}`, "drop all", `put ${thing} in ${holder}`, `get all from ${holder}`],
      ...[`give ${thing} to ${other}`, `give 3 gold to ${other}`, `smash ${thing}`, `fill ${holder}`],
      ...["conjure /shop/items/sack", "conjure /yard/items/box", "open gate", "close gate", "enter", "south", "south"],
      ...[`party invite ${other}`, "party join", "party leave"],
    ]);
  };
  let going = true;
  let answered = 0;
  const bots = seats.map(async (seat) => {
    for (let n = 0; going; n++, answered++) {
      seat.send(line(), `ping${n}`);
      await expect
        .poll(() => seat.seen, { ...BRISKLY, interval: 2 })
        .toMatch(new RegExp(`"ping${n}"|did not finish|a long time`));
      seat.take();
    }
  });
  const playing = () =>
    expect
      .poll(
        (
          (from) => () =>
            answered - from
        )(answered),
        BRISKLY,
      )
      .toBeGreaterThan(100);
  const mayhem = async () => {
    for (const how of ["stop", "abandon"] as const) {
      await playing();
      await huddle.remove(pick(huddle.engines.filter((engine) => engine !== gateway)), how);
      await playing();
      await huddle.add();
    }
    await playing();
  };
  await Promise.all([mayhem().finally(() => (going = false)), ...bots]);
  for (const seat of seats) await seat.type("south", "party leave");
  await expect.poll(() => [...gateway.world.instances.all()], BRISKLY).toEqual([]);
  await huddle.settle();

  await huddle.expectCopiesTrue();
  let gold = 0;
  for (const seat of seats) gold += Number(/You have (\d+) gold/.exec(await seat.type("inventory"))?.[1] ?? 0);
  expect(gold).toBe(100 * names.length);
  expect(huddle.errors.filter((error) => !/outcome is unknown/.test(error))).toEqual([]);
});
