// The starter world on a small phone, with no keyboard.

import { expect, test } from "vitest";
import { STARTER_WORLD } from "../../src/scripts/package-files.ts";
import { serveFolder } from "../support/stage.ts";
import { expectAccessible } from "./axe.ts";
import { eventually, useChromium } from "./browser.ts";

const visit = useChromium();

test("after signing up, the first quest, a shop and the crypt are played by touch alone at 360 px", async () => {
  const server = await serveFolder(STARTER_WORLD);
  const tab = await visit(server.httpPort, { width: 360, height: 740, touch: true });
  const { page } = tab;
  await tab.enter("create", "Ann");
  await tab.input.blur();
  await page.evaluate(`{
    window.keyboard = 0;
    addEventListener("keydown", () => keyboard++);
    addEventListener("focusin", ({ target }) => target.matches("input") && keyboard++);
  }`);
  const place = () => page.locator("#place").textContent();
  const arrive = (room: string | RegExp) => eventually(place).toMatch(room);
  const go = async (direction: string, room: string | RegExp) => {
    await tab.within("#exits", direction).tap();
    await arrive(room);
  };
  const choose = async (part: string, thing: string | RegExp, verb: string) => {
    await tab.within(part, thing).tap();
    await tab.within("#menu", verb).tap();
  };
  const answer = async (seen: string, choice: string) => {
    await tab.sees(seen);
    await tab.within(".offers", choice).tap();
  };
  const toggle = (panel: string) => tab.within("#tabs", panel).tap();

  await choose("#here", "the town crier", "Talk");
  await answer("Oyez! Welcome", "Next");
  await answer("Type a direction", "Next");
  await tab.sees("New quest: First steps.");
  await toggle("Journal");
  await tab.within(".prose", "look well").tap();
  await tab.within("#log", "wish").tap();
  await eventually(() => page.locator(".prose").innerText()).toContain("do what people do there (1/1)");
  await expectAccessible(page);
  await toggle("Journal");
  await go("east", /chandlery/i);
  await choose("#here", /candle/, "Take");
  await tab.sees("You take");
  await go("west", "Market square");
  await choose(".character", "Ann", "Choose a class");
  await tab.within("#log", "rogue").tap();
  await tab.sees("choose one (1/1)");
  await choose("#here", "the town crier", "Talk");
  await tab.sees("Quest complete: First steps.");
  await toggle("Pack");
  await choose(".pack", "a blackthorn stick", "Wield");
  await tab.within(".pack", "a blackthorn stick weapon").tap();
  await tab.within("#menu", "Remove").waitFor();
  await expectAccessible(page);
  await toggle("Pack");

  await go("west", /high street/i);
  await go("south", /store/i);
  await choose("#here", "the storekeeper", "See the wares");
  await tab.within("#log", /bun/).tap();
  await answer("gold.", "Buy several");
  await tab.button("More").tap();
  await tab.button("OK").tap();
  await tab.sees("bun (3)");
  await toggle("Map");
  await page.locator("#map g", { hasText: "Market square" }).tap();
  await arrive("Market square");
  await toggle("Map");

  await go("north", "The chapel");
  await choose("#here", "the sexton", "Talk");
  await answer("Will you go down?", "Yes");
  await arrive("Foot of the stairs");
  await tab.within("#exits", "north").waitFor();
  // The side rooms, and which of them has the handle, differ from run to run.
  const search = async (direction: string, back: string, from: string) => {
    if (!(await tab.within("#exits", direction).isVisible())) return;
    await go(direction, /wine store|tomb|vestry/);
    if (await tab.within("#here", "an iron winch handle").isVisible()) {
      await choose("#here", "an iron winch handle", "Take");
      await tab.sees("You take an iron winch handle.");
    }
    await go(back, from);
  };
  await search("west", "east", "Foot of the stairs");
  await go("north", "The ossuary");
  await search("east", "west", "The ossuary");
  await choose("#here", "This room", "Turn winch");
  await arrive("The cistern");
  await tab.within("#log", "read").tap();
  await tab.sees("ROPE WAKES THE SLEEPER");
  const rope = /THE (\w+) ROPE/.exec(await tab.log.innerText())[1].toLowerCase();
  await go("north", "The sunken belfry");
  await tab.within("#log", rope).tap();
  await tab.sees("You have done it!");
  await arrive("The chapel");

  expect(await page.evaluate("keyboard")).toBe(0);
  expect(server.logged).toEqual([]);
}, 120_000);
