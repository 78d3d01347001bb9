// The rules keep out of the way: of worlds that do not use them, and of players whom a wizard has muted.

import { expect, test } from "vitest";
import { openStage } from "../support/stage.ts";

test("a bare world shows nothing of the rules, and runs none for logging in, looking or speaking", async () => {
  const stage = await openStage();
  const { index } = stage.world;
  expect((await stage.join("Ann")).take()).toBe("The start\nExits: none\n");
  expect(["look", "say"].flatMap((verb) => index.pluginsWithVerb(verb))).toEqual([]);
  expect([...index.pluginsWith("triggers", "login"), ...index.pluginsWith("watchers", "login")]).toEqual([]);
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
