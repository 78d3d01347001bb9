// Whatever a list shows, each thing in it can be named by the words shown.

import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { COMMANDS } from "../../src/commands/index.ts";
import { playerId } from "../../src/protocol/ids.ts";
import { grammarOf } from "../../src/world/grammar.ts";
import { IRREPLACEABLE, looseEnds } from "../../src/world/loose-ends.ts";
import { match } from "../../src/world/matching.ts";
import { parsePattern, readPattern } from "../../src/world/patterns.ts";
import { sized } from "../support/full-run.ts";
import { openStage } from "../support/stage.ts";

const opening = fc.constantFrom(
  "",
  "a ",
  "the ",
  "some ",
  "12 ",
  "a 2 ",
  "second ",
  "all-",
  "2.5 ",
  "first ",
  "up ",
  "in ",
);
const adjective = fc.constantFrom(
  "",
  "",
  "red ",
  "#rred#k ",
  "Écru ",
  "half-eaten ",
  "Tom's ",
  '"lucky" ',
  "big, old ",
);
const noun = fc.constantFrom("pear", "pears", "box", "ragoût", "fishing-reel", "gold", "door", "guard", "меч", "剣");
const ending = fc.constantFrom(
  "",
  "",
  " from mother",
  " in a box",
  " to go",
  " with a lid",
  " on a guard",
  " (lit)",
  " up",
  "!",
);
const short = fc.tuple(opening, adjective, noun, ending).map((parts) => parts.join(""));
/** Things that differ only in colour are told apart by number, not by name. */
const shorts = fc.uniqueArray(short, { minLength: 5, maxLength: 5, selector: (text) => text.replace(/#./g, "") });

const ECHO = `
  command("show", {pattern = "CARRIED to SOMEONE"}, function(ob, thing) tell(ob, "Shown " .. thing.short .. ".") end)
  trigger("use", function() return true end, function(ob, thing) tell(ob, "Used " .. thing.short .. ".") end)`;

function worldOf(names: string[]) {
  const each = (line: (name: string, n: number) => string) => names.map(line).join("\n");
  return {
    ...Object.fromEntries(
      names.flatMap((name, n) => [
        [
          `/items/i${n}`,
          `set_name("item") set_short([[${name}]]) set_long("Item ${n}.")
          set_fields{value = 2, slot = "held", type = "food", container = true, closed = false}
          add_action("rub", "item", function(ob, rest) tell(ob, "Rubbed ${n}" .. rest .. ".") end)`,
        ],
        [
          `/npcs/n${n}`,
          `inherit("/std/lib/creature") set_name("npc") set_short([[${name}]]) set_long("Creature ${n}.")
          function on_talk(ob) tell(ob, "I am ${n}.") end`,
        ],
      ]),
    ),
    "/items/crate": 'set_short("a crate") set_fields{container = true, fixed = true}',
    "/items/coin": 'set_short("a token")',
    "/npcs/keeper": `inherit("/std/lib/shopkeeper") set_short("the keeper") ${each((_, n) => `sells("/items/i${n}")`)}`,
    "/town/plugins/echo": ECHO,
    "/town/zoo": `add_object("/items/coin", {count = 5}) ${each((_, n) => `add_object("/npcs/n${n}")`)}`,
    "/start": `add_exit("north", "/town/zoo") add_object("/npcs/keeper") add_object("/items/crate")
      ${each((_, n) => `add_object("/items/i${n}")`)}`,
  };
}

test("each thing that a room, inventory, container or shop lists can be named so in every command", async () => {
  const property = fc.asyncProperty(shorts, async (names) => {
    const stage = await openStage(worldOf(names));
    const ann = await stage.join("Ann", { fields: [["gold", 100]] });
    const bob = await stage.join("Bob");
    const shown = names.map((name) => name.replace(/#./g, ""));
    const gives = async (line: string, expected: string, player = ann) =>
      expect((await player.type(line)).toLowerCase(), line).toContain(expected.toLowerCase());
    const forEach = async (check: (name: string, n: number) => Promise<unknown>) => {
      for (const [n, name] of [...shown.entries()].reverse()) await check(name, n);
    };

    await forEach(async (name, n) => {
      await gives("look", name);
      await gives(`look ${name}`, `Item ${n}.`);
      await gives(`look at ${name}`, `Item ${n}.`);
      await gives(`look in ${name}`, `${name} is empty.`);
      await gives(`rub ${name}`, `Rubbed ${n}.`);
      await gives(`use ${name}`, `Used ${name}.`);
      await gives(`close ${name}`, `You close ${name}.`);
      await gives(`open ${name}`, `You open ${name}.`);
      await gives(`get ${name}`, `You take ${name}.`);
      await gives(`drop ${name}`, `You drop ${name}.`);
    });
    await ann.type("get all");
    await forEach(async (name) => {
      await gives(`hold ${name}`, `You hold ${name}.`);
      await gives("inventory", `${name} (held)`);
      await gives(`remove ${name} (held)`, `You stop using ${name}.`);
      await gives(`show ${name} to bob`, `Shown ${name}.`);
      await gives(`value ${name}`, `gold for ${name}.`);
      await gives(`give ${name} to bob`, `You give ${name} to Bob.`);
      await gives(`give ann ${name}`, `You give ${name} to Ann.`, bob);
      await gives(`put ${name} in crate`, `You put ${name} in a crate.`);
      await gives(`get ${name} from crate`, `You take ${name} from a crate.`);
    });
    await ann.type("put all in crate");
    await forEach(async (name) => {
      await gives("look in crate", name);
      await gives(`get ${name} from crate`, `You take ${name} from a crate.`);
      await gives(`sell ${name}`, `You hand over ${name}.`);
      await gives("list", name);
      await gives(`buy ${name}`, `You receive ${name}.`);
      await gives(`eat ${name}`, `You eat ${name}.`);
    });
    await ann.type("north", "get all");
    await forEach(async (name, n) => {
      await gives(`look ${name}`, `Creature ${n}.`);
      await gives(`talk to ${name}`, `I am ${n}.`);
      await gives(`consider ${name}`, `${name} looks`);
      await gives(`bow to ${name}`, `You bow to ${name}.`);
      await gives(`give token to ${name}`, `You give a token to ${name}.`);
    });
    expect(stage.errors).toEqual([]);
  });
  await fc.assert(property, { numRuns: sized({ usual: 3, full: 12 }), seed: 14, endOnFailure: true });
}, 120_000);

test("the names in a crowded room are normalised once, not at each command", async () => {
  const grammar = grammarOf((await openStage()).world.text);
  const things = Array.from({ length: 990 }, (_, n) => ({
    id: `/town/items/x#${n}`,
    card: { short: `thing ${n}`, keywords: Array.from({ length: 17 }, (_, k) => `é${n} ${k}`.padEnd(40, "x")) },
  }));
  match("anything", things, grammar);
  const normalise = vi.spyOn(String.prototype, "toLowerCase");
  const found = match("2 things", things, grammar);
  const calls = normalise.mock.calls.length;
  normalise.mockRestore();
  expect(found).toEqual(things.slice(0, 2));
  expect(calls).toBeLessThan(50);
});

test("a long line in a crowded room costs a pattern only a few passes over the names", async () => {
  const words = Array.from({ length: 31 }, (_, n) => `as${n}s`).join(" ");
  const stage = await openStage({
    "/items/x": `function on_create() state.n = environment():add("n", 1) end
      function short() return tostring(state.n) .. " ${words}" end`,
    "/start": 'function on_create() for _ = 1, 300 do clone("/items/x", this()) end end',
  });
  await stage.join("Ann");
  const speaker = { world: stage.world, id: playerId("Ann"), inUse: new Set<string>(), isFree: () => true };
  const things = stage.world.places.contents("/start").size;
  const includes = vi.spyOn(String.prototype, "includes");
  readPattern(speaker, parsePattern("THING THING"), `2 ${words.replaceAll("s ", "ss ")} (a)`);
  const searches = includes.mock.calls.length;
  includes.mockRestore();
  expect(things).toBeGreaterThan(300);
  expect(searches / things).toBeLessThan(200);
});

test.each([
  ["carried to someone", "cannot be read"],
  ["[CARRIED to SOMEONE", "cannot be read"],
  ["BOX", "has BOX, which is not one of"],
  ["THING in THING with THING", "more than two parts"],
])("the pattern %s is refused", (pattern, why) => {
  expect(() => parsePattern(pattern)).toThrow(why);
});

test("a pattern cannot have thousands of links, each of which is tried at every word", () => {
  expect(() => parsePattern(`${"a|".repeat(2000)}a THING`)).toThrow("at most 200 characters");
});

test("saving a plugin warns of a command that can never run", async () => {
  const stage = await openStage({ "/town/plugins/jail": 'command("flee", print) command("quit", print)' });
  expect(looseEnds(stage.world, "/town/plugins/jail")).toEqual([
    "/town/plugins/jail: command: quit cannot be replaced, so typing it will never run this",
  ]);
  expect(IRREPLACEABLE).toEqual(COMMANDS.filter(({ first }) => first).map(({ name }) => name));
});
