// The rules keep out of the way: of worlds that do not use them, and of players whom a wizard has muted.

import { expect, onTestFinished, test, vi } from "vitest";
import type { WorldObject } from "../../actors/object/world-object.ts";
import { playerId } from "../../src/protocol/ids.ts";
import { METHODS } from "../../src/sdk/functions/handles.ts";
import { PLUGINS } from "../../src/sdk/functions/plugins.ts";
import { openStage } from "../support/stage.ts";

test("a bare world shows nothing of the rules, and runs none for logging in, looking or speaking", async () => {
  const stage = await openStage();
  const { index } = stage.world;
  expect((await stage.join("Ann")).take()).toBe("The start\nExits: none\n");
  expect(["look", "say"].flatMap((verb) => index.pluginsWithVerb(verb))).toEqual([]);
  expect([...index.pluginsWith("triggers", "login"), ...index.pluginsWith("watchers", "login")]).toEqual([]);
});

test("no command of a world without features loads a feature's library into the player", async () => {
  const stage = await openStage({
    "/start": 'add_object("/town/npcs/rat") add_object("/town/items/bun") add_exit("north", "/start")',
    "/town/npcs/rat": 'inherit("/std/lib/creature") set_short("a rat") set_fields{maxhp = 6, damage = 1}',
    "/town/items/bun": 'set_short("a bun") set_fields{type = "food", slot = "held", heals = 1}',
  });
  const ann = await stage.join("Ann");
  await ann.type("class warrior", "get bun", "hold bun", "score", "skills", "wave", "chat hi", "journal", "kill rat");
  await stage.wait(20);
  expect(await ann.type("loot", "eat bun", "north", "rest")).toContain("the corpse of a rat");
  const { script } = (stage.world.router.recipientOf(playerId("ann")) as WorldObject).lifeCycle;
  const loaded = [...(script?.plugins.programs() ?? [])].flatMap(({ libraries }) => [...(libraries?.keys() ?? [])]);
  const names = new Set(loaded.map(({ path }) => path.replace("/std/lib/", "")));
  expect([...names].sort().join(" ")).toBe(
    "area_rules channels choosing classes gear harm quests resting rules socials stats suffering totals_of",
  );
  expect(stage.errors).toEqual([]);
});

test("a round of a fight in a world without features reads no field and raises no event for one", async () => {
  const stage = await openStage({
    "/start": 'add_object("/town/npcs/ox")',
    "/town/npcs/ox": 'inherit("/std/lib/creature") set_short("an ox") set_fields{maxhp = 1000, damage = 1}',
  });
  await (await stage.join("Ann")).type("kill ox");
  await stage.wait(4);
  const named = new Set<string>();
  for (const fn of [...METHODS.values(), ...PLUGINS].filter(({ name }) => /^(get|attribute|cache|fire)$/.test(name))) {
    const { run } = fn;
    const spy = vi.spyOn(fn, "run").mockImplementation((call) => {
      named.add(String(call.value(fn.name === "fire" ? 0 : 1)));
      return run(call);
    });
    onTestFinished(() => spy.mockRestore());
  }
  await stage.wait(4);
  expect([...named].sort().join(" ")).toBe(
    "armor attack blow class damage equipment foe hp hurt level maxhp peaceful revision safe skills",
  );
});

test("a creature with nothing to do stops taking the tick", async () => {
  const stage = await openStage({
    "/start": 'add_object("/town/npcs/cow")',
    "/town/npcs/cow": 'inherit("/std/lib/creature")',
  });
  await stage.join("Ann");
  await stage.wait(15);
  expect([...stage.world.places.instancesOf("/town/npcs/cow")].map(({ card }) => card.rhythms)).toEqual([[]]);
});

test("a muted player is heard neither on channels, nor in gestures, nor in replies", async () => {
  const stage = await openStage();
  const [ann, bob] = [await stage.join("Ann"), await stage.join("Bob")];
  await bob.type("tell ann hello");
  stage.world.accounts.setMuted("Ann", true);
  expect((await ann.type("chat hi", "wave", "reply hi")).match(/You have been muted/g)).toHaveLength(3);
  expect(bob.take()).toBe("");
});
