import { chromium, type Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { tempFolder } from "../support/folders.ts";
import { everyNth } from "../support/full-run.ts";
import { serveWorld } from "../support/stage.ts";
import { expectAccessible } from "./axe.ts";
import { eventually, FLAGS, useChromium, useProgram } from "./browser.ts";
import { reverseProxy } from "./proxy.ts";

const visit = useChromium();
const executablePath = useProgram("chromium");

const WORLD = {
  "/start": `set_short("The yard")
    for _, way in ipairs{"north", "south", "east", "west", "northeast", "up", "down"} do add_exit(way, "/track") end
    add_action("rise", nil, function(ob)
      for key, value in pairs{maxhp = 120, hp = 107, maxmp = 40, mp = 12, level = 12, gold = 12345} do ob:set(key, value) end
    end)
    add_action("order", nil, function(ob)
      local talk = dialog(ob)
      talk.askNumber("How many?", 2, 1, 400)
      talk.askMenu("Which?", {"A pint of the dark ale that the cooper brews", "Bread", "Cheese", "A bed for the night"})
    end)`,
  "/track": 'set_short("The track")',
};

/** Links in the story are words in sentences, which the rule on size leaves out. */
function layoutFaults(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const shown = (selector: string) => [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());
    const small = shown(":is(button, input, select, summary, a):not(#log *)").filter((control) => {
      const { width, height } = control.getBoundingClientRect();
      return width < 44 || height < 44;
    });
    const parts = shown(".masthead > *, #player, #vitals p, #log, .dock > *");
    const misplaced = parts.filter((part) => {
      const box = part.getBoundingClientRect();
      const overlaps = parts.some((other) => {
        const { left, right, top, bottom } = other.getBoundingClientRect();
        const shared = [
          Math.min(right, box.right) - Math.max(left, box.left),
          Math.min(bottom, box.bottom) - Math.max(top, box.top),
        ];
        return other !== part && shared.every((length) => length > 1);
      });
      return overlaps || box.left < 0 || box.right > document.documentElement.clientWidth + 1;
    });
    const named = (fault: string) => (one: Element) => `${fault}: ${one.outerHTML.slice(0, 80)}`;
    return [...small.map(named("small")), ...misplaced.map(named("misplaced"))];
  });
}

test.each(
  everyNth(3, [
    [320, 568],
    [390, 390],
    [1280, 800],
  ]),
)("at %i by %i, with a 20-letter name, each screen is readable and fit for a finger", async (width, height) => {
  const tab = await visit((await serveWorld(WORLD)).httpPort, { width, height, touch: true });
  const { page } = tab;
  const check = async (button: string, leastStory: number) => {
    await tab.button(button).waitFor();
    expect(await layoutFaults(page), button).toEqual([]);
    expect((await tab.log.boundingBox())?.height, button).toBeGreaterThan(leastStory);
    if (width === 320) await expectAccessible(page);
  };
  await check("Log in", 70);
  await tab.button("New character").tap();
  await check("Create", 70);
  await tab.enter("create", "Wolfeschlegelsteinha");
  await tab.type("rise");
  await eventually(() => page.locator("#vitals").innerText()).toContain("12,345");
  await check("north", height * 0.35);
  await tab.type("order");
  await check("OK", height * 0.35);
  await tab.button("OK").tap();
  await check("Bread", height * 0.3);
  await tab.button("Leave").tap();
  await tab.type("password");
  await check("Change password", 0);
  await tab.button("Cancel").tap();
  await tab.answer("Command", "quit");
  await check("Connect again", height * 0.35);
});

test("Chromium finds the page installable, under the world's name, behind a proxy's path", async () => {
  const server = await serveWorld({}, {}, 'name = "Tom & \\"Ann\\""');
  const home = `http://127.0.0.1:${await reverseProxy({ mud: server.httpPort })}/mud/`;
  // Nothing can be installed from a private window, which is what other tests have.
  const context = await chromium.launchPersistentContext(tempFolder(), { executablePath, args: FLAGS });
  onTestFinished(() => context.close());
  const page = await context.newPage();
  await page.goto(home);
  const devTools = await context.newCDPSession(page);
  const { errors, manifest } = await devTools.send("Page.getAppManifest");
  expect(errors).toEqual([]);
  expect(manifest).toMatchObject({ name: 'Tom & "Ann"', startUrl: home, scope: home });
  expect(await devTools.send("Page.getInstallabilityErrors")).toEqual({ installabilityErrors: [] });
  const icon = await fetch(new URL(`${await page.locator("[rel=apple-touch-icon]").getAttribute("href")}`, home));
  expect(icon.headers.get("content-type")).toBe("image/png");
});
