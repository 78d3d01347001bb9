import { expect, test } from "vitest";
import { Client, PASSWORD } from "../support/client.ts";
import { tempFolder } from "../support/folders.ts";
import { spawnServer } from "../support/process.ts";
import { serveWorld, worldFolder } from "../support/stage.ts";
import { eventually, flakyNetwork, PHONE, useChromium } from "./browser.ts";

const visit = useChromium();

const WORLD = {
  "/start": `set_short("The yard")
    add_exit("north", "/barn")
    add_object("/npcs/ostler")
    add_action("trip", nil, function(ob) ob:set("maxhp", 20) ob:set("hp", 7) end)
    add_action("race", nil, function(ob) enter_fieldset("/fieldsets/race", ob) end)
    add_action("count", nil, function(ob) for n = 1, 100 do tell(ob, "Sheep " .. n) end end)`,
  "/barn": 'set_short("The barn") add_exit("south", "/start") add_exit("east", "/loft")',
  "/loft": 'set_short("The loft")',
  "/track": 'set_short("The track")',
  "/fieldsets/race": 'fieldset{rooms = {"/track"}, exit = "/start", time_limit = 600}',
  "/npcs/ostler": `set_name("ostler") set_short("An ostler")
    function on_talk(player)
      self.sayNext("Fine morning.")
      local horse = self.askMenu("Which horse?", {"The grey", "The <b>bay</b>"})
      if self.askYesNo("Saddled?") then self.say("Horse " .. horse .. ", saddled.") end
    end`,
};

test("a newcomer signs up, plays a conversation by clicking, and explores", async () => {
  const server = await serveWorld(WORLD);
  const tab = await visit(server.httpPort);
  const { page } = tab;
  await tab.answer("Name", "ann");
  await tab.answer("Sign up", "yes");
  await eventually(() => tab.input.getAttribute("type")).toBe("password");
  await tab.answer("Choose a password", PASSWORD);
  await tab.answer("Repeat the password", PASSWORD);
  await tab.log.getByRole("heading", { name: "The yard" }).waitFor();

  await tab.type("talk ostler");
  for (const label of ["Next", "The <b>bay</b>", "Yes"]) await tab.button(label).click();
  await tab.sees("Horse 2, saddled.");
  expect(await page.content()).not.toContain(PASSWORD);

  await tab.type("/q");
  await tab.button("north").click();
  await page.getByRole("img", { name: "Map around The barn. south: The yard. east: unexplored" }).waitFor();
  await page.locator("#map g", { hasText: "Yard" }).click();
  await page.getByRole("img", { name: "Map around The yard. north: The barn" }).waitFor();

  await tab.type("trip");
  await eventually(() => page.locator("#vitals").textContent()).toContain("Health 7 / 20");
  expect(await page.getByRole("meter", { name: "Health" }).getAttribute("value")).toBe("7");
  await tab.type("race");
  await eventually(() => page.getByRole("timer").textContent()).toMatch(/Time left 9:5\d/);

  const fetched = await page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name).join()");
  expect(fetched).toContain("main.js");
  expect(fetched).not.toContain("editor");
  expect(await tab.button("Editor").count()).toBe(0);
});

test("the keyboard alone completes, recalls and reaches the buttons", async () => {
  const tab = await visit((await serveWorld(WORLD)).httpPort);
  const { keyboard } = tab.page;
  const focused = () => tab.page.locator(":focus").textContent();
  await keyboard.type(`create Ann ${PASSWORD}\n`);
  await tab.button("north").waitFor();
  await keyboard.press("ArrowUp");
  expect(await tab.input.inputValue()).toBe("");
  expect(await tab.log.innerText()).not.toContain("sesame");

  for (const stem of ["tal", "os"]) {
    await keyboard.type(stem);
    await keyboard.press("Tab");
  }
  expect(await tab.input.inputValue()).toBe("talk ostler ");
  await keyboard.press("Tab");
  expect(await focused()).toBe("Send");
  await keyboard.press("Enter");
  await tab.button("Next").waitFor();
  for (let presses = 0; presses < 3; presses++) await keyboard.press("Shift+Tab");
  expect(await focused()).toBe("Next");
  await keyboard.press("Enter");
  await eventually(focused).toContain("The grey");

  await keyboard.type("/q\nsay unfinished");
  await keyboard.press("ArrowUp");
  await keyboard.press("ArrowUp");
  expect(await tab.input.inputValue()).toBe("talk ostler ");
  await keyboard.press("ArrowDown");
  await keyboard.press("ArrowDown");
  expect(await tab.input.inputValue()).toBe("say unfinished");
});

test("pasted lines are sent one by one, and a password among them is not shown", async () => {
  const tab = await visit((await serveWorld(WORLD)).httpPort);
  await tab.paste("ann\r\nyes\r\nhunter22\r\nhunter22\r\n");
  await tab.button("north").waitFor();
  await tab.paste("password\nhunter22\nhunter33\nhunter33\n");
  await tab.sees("Your password has been changed.");
  await tab.paste("say one\nsay tw");
  await eventually(() => tab.log.innerText()).toMatch(/You say.*one/);
  expect(await tab.input.inputValue()).toBe("say tw");
  expect(await tab.page.content()).not.toContain("hunter");
  for (const earlier of ["say one", "password", "password"]) {
    await tab.input.press("ArrowUp");
    expect(await tab.input.inputValue()).toBe(earlier);
  }
});

test("a refresh and a broken network keep the player logged in, and quitting does not", async () => {
  const network = await flakyNetwork((await serveWorld(WORLD)).httpPort);
  const tab = await visit(network.port);
  const state = () => tab.page.locator("#link-state").textContent();
  await tab.enter("create", "Ann");
  await tab.type("say before the refresh");
  await tab.button("north").click();
  await tab.button("south").waitFor();

  await tab.page.reload();
  await tab.page.getByRole("img", { name: /Map around The barn. south: The yard/ }).waitFor();
  await tab.sees("before the refresh");

  network.cut();
  await eventually(state).toBe("Reconnecting…");
  await tab.type("say still here");
  expect(await tab.input.inputValue()).toBe("say still here");
  network.mend();
  await tab.button("south").waitFor();
  await tab.input.press("Enter");
  await eventually(() => tab.log.innerText()).toMatch(/You say.*still here/);

  await tab.type("quit");
  await tab.button("Connect again").waitFor();
  await tab.page.reload();
  await eventually(() => tab.input.getAttribute("aria-label")).toBe("Name:");
  expect(await tab.log.innerText()).not.toContain("still here");
});

test("after a clean restart of the server the page logs in again by itself, and the conversation goes on", async () => {
  const folders = { world: worldFolder(WORLD), data: tempFolder() };
  const first = await spawnServer(folders);
  const network = await flakyNetwork(first.httpPort);
  const tab = await visit(network.port);
  await tab.enter("create", "Ann");
  await tab.type("talk ostler");
  await tab.button("Next").click();
  await tab.button("The grey").waitFor();

  expect((await first.kill("SIGTERM")).code).toBe(0);
  await tab.sees("The server is stopping.");
  await eventually(() => tab.page.locator("#link-state").textContent()).toBe("Reconnecting…");
  network.mend((await spawnServer(folders)).httpPort);
  for (const label of ["The grey", "Yes"]) await tab.button(label).click();
  await tab.sees("Horse 1, saddled.");
});

test("on a phone, HTML in speech stays text, nothing overflows, and reading back is not interrupted", async () => {
  const server = await serveWorld(WORLD);
  const tab = await visit(server.httpPort, PHONE);
  await tab.enter("create", "Ann");
  const bob = await Client.telnet(server.telnetPort);
  await bob.signUp("Bob");
  const speech = `<img src=x onerror=alert(1)> &amp; ${"w".repeat(200)}`;
  bob.send(`say ${speech}`);
  await tab.sees(speech);
  expect(await tab.log.locator("img").count()).toBe(0);
  expect(await tab.page.evaluate("document.documentElement.scrollWidth")).toBe(PHONE.width);
  expect(await tab.page.locator("#map").isVisible()).toBe(false);
  await tab.button("Map").click();
  expect(await tab.page.locator("#map").isVisible()).toBe(true);

  const fromEnd = () => tab.log.evaluate((log) => log.scrollHeight - log.scrollTop - log.clientHeight);
  await tab.type("count");
  await tab.sees("Sheep 100");
  await eventually(fromEnd).toBeLessThan(2);
  await tab.input.press("PageUp");
  await eventually(fromEnd).toBeGreaterThan(100);
  // The page hears of the scroll with the next frame.
  await tab.page.evaluate(() => new Promise(requestAnimationFrame));
  bob.send("say wake up");
  await tab.button("New text below").waitFor();
  expect(await fromEnd()).toBeGreaterThan(100);
  await tab.button("New text below").click();
  await eventually(fromEnd).toBeLessThan(2);

  for (let times = 0; times < 10; times++) await tab.type("count");
  await eventually(() => tab.log.innerText()).not.toContain("wake up");
  expect(await tab.log.locator("> *").count()).toBe(1000);

  await tab.type("quit");
  await tab.button("Connect again").click();
  await eventually(() => tab.input.getAttribute("aria-label")).toBe("Name:");
  await eventually(fromEnd).toBeLessThan(2);
  expect(await tab.input.evaluate((input) => input.getBoundingClientRect().bottom)).toBeLessThan(PHONE.height);
});
