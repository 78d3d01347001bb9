// What scripts and the engine have under way when a script is moved.

import { expect, test } from "vitest";
import { handleLostActors } from "../../actors/adoption.ts";
import { ENGINE, inBackground } from "../../src/protocol/messages.ts";
import { moveScripts } from "../../src/world/moving-scripts.ts";
import { openStage } from "../support/stage.ts";

/** `meanwhile` runs while the actors stand still. */
async function mv(stage, from, to, meanwhile = async () => {}) {
  const along = () => meanwhile().then(() => () => {});
  await moveScripts(stage.world, new Map([[from, to]]), { along });
  await stage.settle();
}

async function expectNothingStored({ world, errors }) {
  world.router.sweep(0);
  for (const collection of ["tasks", "pieces", "work"]) expect(await world.journal.scan(collection)).toEqual([]);
  expect(errors).toEqual([]);
}

test.each(["/npcs/clerk", "/items/pearl"])("a gift that is refused after %s has moved comes back", async (path) => {
  const stage = await openStage({
    "/start": `set_short("The start") add_object("/npcs/clerk") add_object("/items/pearl")`,
    "/items/pearl": `set_short("a pearl")`,
    "/npcs/clerk": `set_name("clerk") function on_given() return self.askYesNo("Keep it?") end`,
  });
  const ann = await stage.join("Ann");
  await ann.type("get pearl", "give pearl to clerk");
  await mv(stage, path, `${path}2`);
  expect(await ann.type("no")).toContain("a pearl");
  expect(await ann.type("i")).toContain("a pearl");
});

test("a thing that has destroyed itself finishes its task", async () => {
  const stage = await openStage({
    "/start": `set_short("The start") add_object("/items/potion")`,
    "/items/potion": `set_short("a potion")
      add_action("quaff", nil, function(ob) destroy(this()) sleep(10) ob:add("gold", 5) end)`,
  });
  const ann = await stage.join("Ann");
  await ann.type("quaff");
  await mv(stage, "/items/potion", "/items/draught");
  await stage.wait(11);
  expect(await ann.type("i")).toContain("You have 5 gold.");
  await expectNothingStored(stage);
});

test("the tasks of a room whose place is taken leave nothing in the store", async () => {
  const stage = await openStage({ "/old": "function on_create() sleep(1000) end", "/new": `set_short("New")` });
  for (const id of ["/old", "/new"]) await stage.world.router.ask(ENGINE, id, { type: "wake" }, inBackground());
  await stage.world.library.remove("/old", "test");
  await mv(stage, "/new", "/old");
  await expectNothingStored(stage);
});

const RELAY = {
  "/start": `set_short("The start")
    add_action("ring", nil, function(ob) ob:add("gold", call("/belfry", "ring")) end)`,
  "/belfry": `function exports.ring() return call("/tower", "toll") end`,
  "/tower": "function exports.toll() sleep(5) return 7 end",
};

test("a call that was held during the move outlasts a restart", async () => {
  const stage = await openStage(RELAY);
  const ann = await stage.join("Ann");
  const { calls } = stage.world.router;
  await mv(stage, "/belfry", "/steeple", async () => {
    ann.send("ring");
    await expect.poll(() => calls.madeBy("/start")).toHaveLength(1);
  });
  await stage.restart();
  await stage.wait(6);
  expect(await (await stage.join("Ann")).type("i")).toContain("You have 7 gold.");
  await expectNothingStored(stage);
});

test("the death of another node meanwhile leaves the stored work to its actors", async () => {
  const stage = await openStage(RELAY);
  const ann = await stage.join("Ann");
  await ann.type("ring");
  await mv(stage, "/belfry", "/steeple", async () => {
    handleLostActors(stage.world, () => false);
    await stage.world.router.recoveries.of("/start");
  });
  await stage.wait(6);
  expect(await ann.type("i")).toContain("You have 7 gold.");
  await expectNothingStored(stage);
});
