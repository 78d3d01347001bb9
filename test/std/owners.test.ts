// What an owner meets who turns features on and off, and declares spells, effects and recipes in a hurry.

import { expect, test } from "vitest";
import type { WorldObject } from "../../actors/object/world-object.ts";
import { playerId } from "../../src/protocol/ids.ts";
import { openStage } from "../support/stage.ts";

const feature = (name: string, more = "") => `inherit("/std/lib/features/${name}") ${more}`;
const features = (...names: string[]) => Object.fromEntries(names.map((name) => [`/w/plugins/${name}`, feature(name)]));
const BUN = '"/w/items/bun"';

const SLIPS = [
  ["magic", 'spell{name = "zot"}', "the name comes first"],
  ["magic", 'spell("zot", {damage = "2x4"})', "zot: damage should be a number or dice"],
  ["magic", 'spell("zot", {classes = "mage"})', "zot: classes should be a table"],
  ["magic", 'spell("zot", {classes = {Mage = 1}})', "zot: there is no class Mage"],
  ["magic", 'spell("zot", {mana = "five"})', "zot: mana should be a number"],
  ["magic", 'spell("zot", {mana = -5})', "zot: mana should be a number, 0 or more"],
  ["magic", 'spell("zot", {cures = "poison"})', "zot: cures should be a table"],
  ["magic", 'skill("zot", {effect = "poison"})', "zot: effect should be a table"],
  [
    "magic",
    'spell("zot", {effect = {duration = 5}})',
    "zot: there is no option duration; the options are name, seconds",
  ],
  ["magic", 'spell("zot", {effect = {every = 3, heals = "lots"}})', "zot: heals should be a number or dice"],
  ["crafting", `recipe{makes = ${BUN}, needs = {[${BUN}] = 1}, time = 3}`, "recipe: there is no option time"],
] as const;

test("a slip in a declaration is refused, with its line and its cause", async () => {
  const stage = await openStage();
  for (const [name, slip, cause] of SLIPS)
    await expect(stage.save("/w/plugins/own", feature(name, `\n${slip}`))).rejects.toThrow(
      `/w/plugins/own:2: ${cause}`,
    );
});

test("magic without effects is reported at the first login", async () => {
  const stage = await openStage(features("magic"));
  await stage.join("Ann");
  expect(stage.errors).toEqual([expect.stringContaining("magic needs effects")]);
});

test("a recipe that names a missing script is reported, and the others still work", async () => {
  const recipes = ["flour", "bun"].map((item) => `recipe{makes = ${BUN}, needs = {["/w/items/${item}"] = 1}}`);
  const stage = await openStage({
    "/w/items/bun": 'set_short("a bun")',
    "/w/plugins/crafting": feature("crafting", recipes.join(" ")),
  });
  expect(await (await stage.join("Ann")).type("recipes")).toContain("a bun, from: a bun");
  expect(stage.errors).toEqual([expect.stringContaining("a recipe names /w/items/flour")]);
});

test("one room may be given for a list of rooms", async () => {
  const stage = await openStage({ "/w/plugins/bank": feature("bank", 'rooms = "/start"') });
  const ann = await stage.join("Ann", { fields: [["gold", 5]] });
  expect(await ann.type("deposit 5")).toContain("The bank holds for you: 5 gold.");
});

test("a blind player cannot shop, and turning effects off does not leave them blind", async () => {
  const stage = await openStage({
    ...features("effects", "darkness"),
    "/start": 'set_long("Shelves.") add_object("/w/items/onion") add_object("/w/npcs/grocer")',
    "/w/npcs/grocer": 'inherit("/std/lib/shopkeeper") sells("/w/items/onion", {price = 1})',
    "/w/items/onion": `set_short("an onion")
      set_fields{type = "food", effect = {name = "tears", seconds = 60, modifiers = {blind = 1, maxhp = 10}}}`,
  });
  const blind = await stage.join("Ann", { fields: [["gold", 5]] });
  await blind.type("get onion", "eat onion");
  expect(await blind.type("list", "buy onion")).toBe("You cannot see to do that.\n".repeat(2));

  await stage.world.library.remove("/w/plugins/effects", "Wiz");
  expect(await blind.type("look")).toContain("Shelves.");
  await blind.type("quit");
  const cured = await stage.join("Ann");
  expect(await cured.type("look", "score", "buy onion")).toMatch(/Shelves.*20\/20.*You receive an onion/s);

  await stage.save("/w/plugins/effects", feature("effects"));
  await cured.type("quit");
  expect(await (await stage.join("Ann")).type("look", "score")).toMatch(/You are blind.*20\/30/s);
  expect(stage.errors).toEqual([]);
});

test("turning effects off lets a player wake from a spell of sleep", async () => {
  const stage = await openStage({
    ...features("effects", "sleep"),
    "/start": 'add_object("/w/items/poppy")',
    "/w/items/poppy": 'set_fields{type = "food", effect = {name = "drowse", seconds = 60, modifiers = {asleep = 1}}}',
  });
  const ann = await stage.join("Ann");
  await ann.type("get poppy", "eat poppy");
  expect(await ann.type("wake")).toContain("enchanted sleep");
  await stage.world.library.remove("/w/plugins/effects", "Wiz");
  expect(await ann.type("wake", "look")).toMatch(/You wake and get up.*Exits/s);
});

test("logging in loads nothing that only the features' commands need", async () => {
  const stage = await openStage(features("effects", "magic", "mail", "auction", "leaderboards"));
  await stage.join("Ann");
  const { script } = (stage.world.router.recipientOf(playerId("ann")) as WorldObject).lifeCycle;
  const loaded = [...(script?.plugins.programs() ?? [])].flatMap(({ libraries }) => [...(libraries?.keys() ?? [])]);
  const names = new Set(loaded.map(({ path }) => path.replace("/std/lib/", "")));
  expect(
    [...names]
      .filter((name) => !name.startsWith("features/"))
      .sort()
      .join(" "),
  ).toBe("classes faults lazy magic/declaring magic/mana society/orders society/records");
});
