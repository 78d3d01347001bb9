// What a builder's thing cannot do in town by being slow, or by having a message on its way.

import { expect, test } from "vitest";
import { typedBy } from "../../src/protocol/messages.ts";
import { countTime } from "../support/counted-time.ts";
import { openStage } from "../support/stage.ts";

const START = `
  add_action("fish", nil, function(ob) busy() finally(function() tell(ob, "You stop.") end) sleep(600) end)`;

async function carrying(script: string) {
  const stage = await openStage({ "/start": START, "/home/bea/items/toy": script }, { turn_ms: 600_000 });
  const vic = await stage.join("Vic", { role: "wizard" });
  await vic.type("log off", "clone /home/bea/items/toy");
  const [{ id: toy }] = stage.world.places.contents("player:vic");
  return { stage, vic, toy };
}

test("its hook after a move does not hold up his next command", async () => {
  const { vic } = await carrying(`function on_moved(from)
    if not state.armed then return end
    for _ = 1, 300000 do end
    tell(environment(), "Done.")
  end
  add_action("arm", "toy", function() state.armed = true end)`);
  await vic.type("drop toy", "arm toy");
  countTime(1);
  expect(await vic.type("get toy", "say hello")).toMatch(/You say.*Done\./s);
});

test("a question that arrives after he has turned away is not put to him", async () => {
  const { stage, vic, toy } = await carrying("");
  const question = { kind: "yes_no", text: "Well?" };
  const cause = { ...typedBy("player:vic"), using: "bea" };
  stage.world.router.send(toy, "player:vic", { type: "converse", thread: "t", task: 1, question }, cause);
  await stage.settle();
  expect([vic.take(), vic.prompt]).toEqual(["", "> "]);
});

test("its attack does not break off what he is doing", async () => {
  const { stage, vic } = await carrying('every(5, "jab") function jab() fire("attack", this(), environment()) end');
  await vic.type("fish");
  await stage.wait(20);
  expect(vic.take()).toBe("");
  expect(stage.errors).toEqual([]);
});

test("its default answer cannot forge a second prompt", async () => {
  const { vic } = await carrying('add_action("poke", "toy", function() self.askText("", "x] > Password:") end)');
  await vic.type("poke toy");
  expect(vic.prompt).toBe("[toy, by Bea] [your answer, Enter for the default, or /q] > ");
});

test("a step that waits for her question does not hold up his recall after a restart", async () => {
  const stage = await openStage({
    "/home/bea/home": 'add_exit("north", "cell")',
    "/home/bea/cell": 'function can_enter(ob) return dialog(ob).askYesNo("Are you sure?") end',
  });
  expect(await (await stage.join("Vic", { at: "/home/bea/home" })).type("north")).toContain("Are you sure?");
  await stage.restart(5);
  await (await stage.join("Vic")).type("recall");
  expect(stage.world.places.roomOf("player:vic")).toBe("/start");
});
