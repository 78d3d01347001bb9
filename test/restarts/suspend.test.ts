// One actor suspended in a running world, and records that cannot be used.

import { describe, expect, test } from "vitest";
import { adopt } from "../../actors/adoption.ts";
import { actorsWithSavedTasks } from "../../actors/object/saved-tasks.ts";
import { homeOwnerOf, playerId } from "../../src/protocol/ids.ts";
import { ENGINE, inBackground } from "../../src/protocol/messages.ts";
import { openStage } from "../support/stage.ts";

const SCRIPTS = {
  "/start": `
    set_short("The start")
    add_action("beg", nil, function(player)
      finally(function() state.ended = true end)
      local gold = call("/bank", "offer")
      self.exchange(gold)
      self.say("Paid " .. gold .. ".")
    end)
    add_action("nap", nil, function(player) sleep(5) state.naps = (state.naps or 0) + 1 tell(player, "Awake.") end)
    add_action("spin", nil, function()
      local began = os.time()
      while os.time() == began do yield() end
      state.ended = true
    end)
    function exports.read(key) return state[key] end`,
  "/bank": `
    function exports.offer()
      finally(function() state.ended = true end)
      local first = self.askNumber("How much?")
      return first + self.askNumber("And how much more?")
    end
    function exports.read(key) return state[key] end`,
};

const ANN = playerId("Ann");
const CUT_SHORT = "Your conversation was cut short by a restart.";

/** An actor keeps its log for the next task until it sleeps. */
async function expectNothingSaved(stage) {
  await stage.wait(3);
  stage.world.router.sweep(0);
  for (const collection of ["tasks", "pieces", "work"]) expect(await stage.world.journal.scan(collection)).toEqual([]);
}

async function play() {
  const stage = await openStage(SCRIPTS);
  let seat = await stage.join("Ann");
  const ask = (id, message) => stage.world.router.ask(ENGINE, id, message, inBackground());
  const seen = async () => {
    await stage.settle();
    return seat.take();
  };
  return {
    stage,
    ask,
    seen,
    type(line) {
      seat.take();
      seat.send(line);
      return seen();
    },
    async logIn() {
      seat = await stage.join("Ann");
      return seen();
    },
    async suspend(...ids) {
      for (const id of ids) await ask(id, { type: "suspend" });
      await stage.settle();
    },
    /** Forgets them and wakes them from the store, as when they come to another node. */
    async takeOver(...ids) {
      for (const id of ids) stage.world.router.detach(id);
      await adopt(stage.world, (id) => ids.includes(id));
      await stage.settle();
    },
    state: async (id, key) => (await ask(id, { type: "call", name: "read", args: [key], thread: "test" }))[0],
    gold: async () => (await ask(ANN, { type: "read", tier: "field", key: "gold" })) ?? 0,
    async rewrite(collection, id, change) {
      const { journal } = stage.world;
      const changed = change(await journal.get(collection, id));
      if (changed) journal.put(collection, id, changed);
      else journal.delete(collection, id);
    },
  };
}

test("a suspended actor runs nothing, and leaves what it is sent for its next waking", async () => {
  const { stage, ask, type, seen, state, takeOver } = await play();
  await type("nap");
  await ask("/start", { type: "suspend" });
  expect(await actorsWithSavedTasks(stage.world, () => true)).toEqual(["/start"]);
  await expect(ask("/start", { type: "write", tier: "field", key: "x", value: 1 })).rejects.toThrow(/suspended/);
  await stage.wait(10);
  expect(await seen()).not.toContain("Awake.");
  await takeOver("/start");
  expect(await ask("/start", { type: "read", tier: "field", key: "x" })).toBe(1);
  expect(await seen()).toContain("Awake.");
  expect(await state("/start", "naps")).toBe(1);
  expect(stage.errors).toEqual([]);
});

test("an actor with nothing under way leaves no record, but for what a player's session has been told", async () => {
  const { stage, suspend } = await play();
  await suspend("/start", ANN);
  expect(await actorsWithSavedTasks(stage.world, () => true)).toEqual([ANN]);
  const { script, player } = await stage.world.journal.get("tasks", ANN);
  expect({ script, ...player }).toMatchObject({ script: null, conversation: null, link: { textOnly: false } });
});

test("a builder's tasks and memory count against its quotas again, once", async () => {
  const { stage, ask, suspend, takeOver } = await play();
  const path = "/home/bob/den";
  const text = "function on_create() local big = ('x'):rep(50000) finally(function() end) sleep(100) end";
  await stage.world.library.save({ path, text, author: "bob" });
  const held = (what) => stage.world.quotas.held(homeOwnerOf(path), what);
  await ask(path, { type: "wake" });
  expect(held("tasks")).toBe(2);
  await suspend(path);
  expect([held("tasks"), held("memory")]).toEqual([0, 0]);
  await takeOver(path);
  expect(held("tasks")).toBe(2);
  expect(held("memory")).toBeGreaterThan(50_000);
});

const EVERY_CHOICE = [["/start"], ["/bank"], [ANN], ["/start", "/bank"], ["/bank", "/start"], [ANN, "/bank", "/start"]];

test.each(EVERY_CHOICE.map((ids) => [ids]))("a conversation goes on when %j move at every step", async (ids) => {
  const { stage, type, suspend, takeOver, logIn, gold, state } = await play();
  const move = async (question) => {
    await suspend(...ids);
    await takeOver(...ids);
    if (ids.includes(ANN)) expect(await logIn()).toContain(question);
  };
  expect(await type("beg")).toContain("How much?");
  await move("How much?");
  const second = await type("3");
  expect(second.match(/much/g)).toHaveLength(1);
  await move("And how much more?");
  expect(await type("4")).toContain("Paid 7.");
  expect([await gold(), await state("/start", "ended"), await state("/bank", "ended")]).toEqual([7, true, true]);
  await expectNothingSaved(stage);
  expect(stage.errors).toEqual([]);
});

test("an answer that came too late for the old actor reaches the new one", async () => {
  const { type, seen, suspend, takeOver } = await play();
  await type("beg");
  await suspend("/bank");
  await type("3");
  await takeOver("/bank");
  expect(await seen()).toContain("And how much more?");
  expect(await type("1")).toContain("Paid 4.");
});

test("a task that never rests is saved between two of its turns", async () => {
  const { stage, ask, state } = await play();
  stage.seats.get("ann").send("spin");
  const { lifeCycle } = stage.world.router.recipientOf("/start");
  await expect.poll(() => lifeCycle.script.tasks()[0]?.turns).toBeGreaterThan(2);
  await ask("/start", { type: "suspend" });
  await stage.restart(5);
  expect([await state("/start", "ended"), stage.errors]).toEqual([true, []]);
});

describe("a conversation ends with a plain message, and pays nothing", () => {
  const withImage = (change) => (piece) => ({ ...piece, ...change });

  test.each([
    ["under another VM version", "pieces", withImage({ version: "0" }), /another version of the server/],
    ["with a damaged image", "pieces", withImage({ bytes: new Uint8Array(3) }), /damaged/],
    ["under another format", "tasks", (saved) => ({ ...saved, format: 0 }), /another version, or with other state/],
    ["with other state", "objects", (stored) => ({ ...stored, seal: "other" }), /another version, or with other state/],
    ["with no record", "tasks", () => undefined, undefined],
  ])("%s", async (_, collection, change, report) => {
    const { stage, type, suspend, rewrite, logIn, gold, state } = await play();
    await type("beg");
    await suspend(ANN, "/bank", "/start");
    const { log } = await stage.world.journal.get("tasks", "/bank");
    const [[firstPiece]] = await stage.world.journal.scan("pieces", log);
    await rewrite(collection, collection === "pieces" ? firstPiece : "/bank", change);
    if (!report)
      for (const [key] of await stage.world.journal.scan("pieces", log)) stage.world.journal.delete("pieces", key);
    await stage.restart();
    const shown = await logIn();
    expect(shown).toContain(CUT_SHORT);
    expect(shown).not.toContain("How much?");
    await type("3");
    expect([await gold(), await state("/start", "ended")]).toEqual([0, true]);
    expect(stage.errors).toEqual(report ? [expect.stringMatching(report)] : []);
    await expectNothingSaved(stage);
  });
});

test("tasks whose VM cannot be written end with their `finally`, and the player is told", async () => {
  const { stage, type, logIn, state } = await play();
  await type("beg");
  const { recipient } = [...stage.world.router.awake()].find(({ id }) => id === "/bank");
  recipient.program.env.set("stray", { name: "stray", run: () => [] });
  await stage.restart();
  expect(await logIn()).toContain(CUT_SHORT);
  expect([await state("/start", "ended"), await state("/bank", "ended")]).toEqual([true, true]);
  expect(stage.errors).toEqual([expect.stringMatching(/lost its waiting tasks: the VM cannot be saved/)]);
});

test("tasks whose player was not saved end with their `finally`", async () => {
  const { stage, type, suspend, rewrite, state } = await play();
  await type("beg");
  await suspend(ANN, "/bank", "/start");
  await rewrite("tasks", ANN, () => undefined);
  await stage.restart();
  expect([await state("/start", "ended"), await state("/bank", "ended")]).toEqual([true, true]);
});

test("the record of an object that has gone is deleted", async () => {
  const { stage } = await play();
  stage.world.journal.put("tasks", "/npcs/rat#000000000000", { format: 2, log: "rat" });
  stage.world.journal.put("pieces", "rat0000000", { bytes: new Uint8Array(1) });
  await stage.restart();
  expect(await stage.world.journal.scan("tasks")).toEqual([]);
  expect(await stage.world.journal.scan("pieces")).toEqual([]);
});
