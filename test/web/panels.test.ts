// The buttons, menus, panels and map follow the world, whoever changes it.

import { expect, test } from "vitest";
import { everyNth } from "../support/full-run.ts";
import { serveWorld } from "../support/stage.ts";
import { expectAccessible } from "./axe.ts";
import { DESKTOP, eventually, PHONE, useChromium } from "./browser.ts";

const visit = useChromium();

const room = (name: string, exits: string) => `set_short("${name}") ${exits}`;
const WORLD = {
  "/start": `${room("The yard", 'add_exit("east", "/farm/hall", {door = "gate", closed = true, key = "/farm/items/key"})')}
    add_object("/farm/items/key") add_object("/farm/items/club", {count = 2})
    add_action("tunnel", nil, function(_, rest) set_exit("south", rest ~= "off" and "/farm/loft" or nil) end)`,
  "/farm/hall": room("The hall", 'add_exit("west", "/start", {door = "gate"}) add_exit("east", "barn")'),
  "/farm/barn": `${room("The barn", 'add_exit("west", "hall") add_exit("north", "loft")')}
    add_action("rig", nil, function(_, how) state.trouble = how end)
    function can_leave(_, way) return not (way == "north" and state.trouble == "bar"), "A bar blocks the ladder." end
    function entered_inv(ob)
      if state.trouble == "hurt" then ob:add("hp", -1) end
      if state.trouble == "ask" then dialog(ob).askYesNo("Halt?") end
      if state.trouble == "drop" then move(ob, "/start") end
    end`,
  "/farm/loft": room("The loft", 'add_exit("south", "barn")'),
  "/farm/items/key": 'set_short("a key")',
  "/farm/items/club": 'set_short("a <b>club") set_fields{slot = "weapon"}',
};

async function twoPlayers(screen = DESKTOP) {
  const { httpPort } = await serveWorld(WORLD);
  const [ann, bob] = [await visit(httpPort, screen), await visit(httpPort)];
  await ann.enter("create", "Ann");
  await bob.enter("create", "Bob");
  return { ann, bob, httpPort };
}

const textsOf = (tab, selector: string) => eventually(() => tab.page.locator(selector).allTextContents());
const arrive = (tab, name: string) => eventually(() => tab.page.locator("#place").textContent()).toBe(name);
const onMap = (tab, name: string) => tab.page.locator("#map g", { hasText: name });

test("a door's button opens it and then goes through, and buttons and map follow what others do", async () => {
  const { ann, bob } = await twoPlayers();
  await ann.within("#exits", "east (closed)").click();
  await ann.within("#exits", "east").click();
  await arrive(ann, "The hall");
  await bob.type("get key");
  await bob.type("close gate");
  await textsOf(ann, "#exits button").toEqual(["←west (closed)", "→east"]);
  expect(await ann.page.locator("#map path.closed").count()).toBe(1);
  await bob.type("lock gate");
  await bob.within("#exits", "unlock east").click();
  await bob.within("#exits", "east (closed)").click();
  await textsOf(ann, "#exits button").toEqual(["←west", "→east"]);
  await bob.type("tunnel");
  await textsOf(bob, "#exits button").toEqual(["→east", "↓south"]);
  await bob.type("tunnel off");
  await textsOf(bob, "#exits button").toEqual(["→east"]);
  await textsOf(bob, "#map .unseen").toEqual(["?"]);
});

test("things open menus by mouse and by keyboard, and the pack shows what is worn", async () => {
  const { ann, bob } = await twoPlayers();
  await textsOf(ann, "#things button").toEqual(["Bob", "a key", "a <b>club ×2"]);
  await ann.doubleClick(ann.within("#here", /club/));
  await textsOf(ann, "#menu button").toEqual(["Look", "Take"]);
  await expectAccessible(ann.page);
  await ann.within("#menu", "Take").click();
  await textsOf(bob, "#things button").toEqual(["Ann", "a key", "a <b>club"]);
  expect(await ann.page.locator(".typed").last().innerText()).toBe("get club");

  await ann.within(".pack", /club/).press("Enter");
  await ann.within("#menu", "Wield").waitFor();
  for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await ann.page.keyboard.press(key);
  await textsOf(ann, ".pack button").toEqual(["a <b>club weapon"]);
  await ann.within("#here", "a key").click();
  await ann.within("#menu", "Take").waitFor();
  await ann.page.keyboard.press("Escape");
  expect(await ann.page.locator("#menu").isVisible()).toBe(false);
  expect(await ann.page.evaluate("document.activeElement.textContent")).toBe("a key");
});

test("a party is made by menus, and tells and channels are gathered and counted until they are read", async () => {
  const { ann, bob } = await twoPlayers({ ...PHONE, touch: true });
  await bob.within("#here", "Ann").click();
  await bob.within("#menu", "Invite to party").click();
  await ann.button("Party, 1 invited").tap();
  await ann.button("Join Bob").tap();
  await textsOf(ann, "[aria-label=Party] li").toEqual(["Bob leads The yard", "Ann The yard"]);

  for (const line of ["say aloud", "tell ann psst #r<i>", "chat hello all"]) await bob.type(line);
  await ann.button("Chat, 2 unread").waitFor();
  await ann.page.reload();
  await ann.button("Chat, 2 unread").tap();
  await textsOf(ann, "[aria-label=Chat] li").toEqual([
    expect.stringContaining('Bob tells you, "psst #r<i>"'),
    expect.stringContaining("[chat] Bob: hello all"),
  ]);
  await expectAccessible(ann.page);
  await ann.button("tells").tap();
  await bob.type("chat more");
  await ann.button("Chat, 1 unread").waitFor();
  await ann.button("Reply to Bob…").tap();
  expect(await ann.input.inputValue()).toBe("tell Bob ");

  await ann.type("quit");
  await ann.button("Connect again").tap();
  await ann.enter("create", "Cyd");
  expect(await ann.page.locator("#sidebar").textContent()).not.toMatch(/psst|hello all|leads/);
  expect(await ann.page.evaluate("dispatchEvent(new Event('pagehide')), JSON.stringify(sessionStorage)")).not.toContain(
    "psst",
  );
});

test("the map is the account's, and a click on it walks there through a door, or stops at trouble", async () => {
  const { ann, bob, httpPort } = await twoPlayers();
  await ann.typeInTurn("open gate", "e", "e", "n", "recall", "close gate", "quit");
  await ann.button("Connect again").waitFor();
  const elsewhere = await visit(httpPort);
  await elsewhere.enter("connect", "Ann");
  const { width, height } = await onMap(elsewhere, "The loft").boundingBox();
  expect(Math.min(width, height)).toBeGreaterThanOrEqual(44);
  await onMap(elsewhere, "The loft").click();
  await arrive(elsewhere, "The loft");
  expect(await onMap(bob, "The loft").count()).toBe(0);

  for (const line of ["e", "e"]) await bob.type(line);
  await arrive(bob, "The barn");
  await elsewhere.pauseClock();
  const wait = (ms: number) => elsewhere.page.clock.runFor(ms);
  for (const [trouble, sign, stopsIn] of [
    ["hurt", "You stop: you have been hurt.", "The barn"],
    ["ask", "Halt?", "The barn"],
    ["drop", "You stop: this is not the way", "The yard"],
    ["bar", "You stop: you could not go north.", "The barn"],
  ]) {
    await bob.type(`/rig ${trouble}`);
    await elsewhere.type("/recall");
    await arrive(elsewhere, "The yard");
    await onMap(elsewhere, "The loft").click();
    await arrive(elsewhere, "The hall");
    await wait(350);
    if (trouble === "bar") {
      await arrive(elsewhere, "The barn");
      await wait(350);
      await elsewhere.sees("A bar blocks the ladder.");
      await wait(1000);
    }
    await elsewhere.sees(sign);
    await wait(1000);
    await eventually(() => elsewhere.page.locator("#map .goal").count()).toBe(0);
    await arrive(elsewhere, stopsIn);
  }
});

test("a walk unlocks a door with the key that is carried, and a click after a refused step is not lost", async () => {
  const { ann } = await twoPlayers();
  await ann.typeInTurn("get key", "open gate", "e", "e", "rig off", "n", "s", "rig bar", "recall");
  await ann.typeInTurn("close gate", "lock gate");
  await ann.sees("You lock");
  await onMap(ann, "The loft").click();
  await ann.sees("A bar blocks the ladder.");
  await onMap(ann, "The yard").click();
  await arrive(ann, "The yard");
});

test.each(
  everyNth(3, [
    [740, 360],
    [390, 390],
    [320, 568],
  ]),
)("at %i by %i, an open panel leaves the input box on the screen", async (width, height) => {
  const { ann } = await twoPlayers();
  for (const line of ["get all", "open gate", "e"]) await ann.type(line);
  await arrive(ann, "The hall");
  await ann.page.setViewportSize({ width, height });
  await ann.page.locator("#line").blur();
  for (const tab of [/Map/, /Pack/]) {
    await ann.within("#tabs", tab).click();
    const box = await ann.page.locator("#command").boundingBox();
    expect(box.y + box.height).toBeLessThanOrEqual(height);
    const panel = await ann.page.locator("#map-panel:visible, .panel:visible").boundingBox();
    expect(panel.height).toBeGreaterThanOrEqual(44);
  }
});
