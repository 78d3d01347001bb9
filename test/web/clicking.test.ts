import { expect, test } from "vitest";
import { PASSWORD } from "../support/client.ts";
import { serveWorld } from "../support/stage.ts";
import { expectAccessible } from "./axe.ts";
import { eventually, PHONE, type Tab, useChromium } from "./browser.ts";

const visit = useChromium();

const WORLD = {
  "/start": `set_short("The yard")
    add_action("sign", nil, function(ob) tell(ob, "Signed " .. dialog(ob).askText("Your mark?") .. ".") end)
    add_exit("north", "/lane")
    add_action("bet", nil, function(ob)
      local talk = dialog(ob)
      local first = talk.askYesNo("Play?")
      talk.sayNext("The dice roll.")
      tell(ob, "Answers: " .. tostring(first) .. " " .. tostring(talk.askYesNo("Again?")))
    end)
    add_action("pick", nil, function(ob)
      local talk = dialog(ob)
      talk.sayNext("Listen.")
      tell(ob, "Picked " .. talk.askMenu("Which?", {"Ale", "Beer"}))
    end)
    add_action("order", nil, function(ob)
      local talk = dialog(ob)
      local count = talk.askNumber("How many?", 2, 1, 4)
      local more = talk.askNumber("And how many more?", 2, 1, 4)
      tell(ob, "Ordered " .. count .. " and " .. more .. " for " .. talk.askText("For whom?", "Nobody") .. ".")
    end)`,
  "/lane": 'set_short("The lane") add_exit("north", "/field")',
  "/field": 'set_short("The field") add_exit("north", "/wood")',
  "/wood": 'set_short("The wood")',
};

async function addLink({ page }: Tab, attributes: string) {
  await page.evaluate(
    `document.querySelector(".dock").insertAdjacentHTML("afterbegin", '<button ${attributes}><b>Link</b></button>')`,
  );
  return page.getByText("Link", { exact: true }).first();
}

test("a data-line is a command, never an answer or a password", async () => {
  const tab = await visit((await serveWorld(WORLD)).httpPort);
  const link = await addLink(tab, 'data-line="say hello"');
  await link.click();
  await tab.enter("create", "Ann");
  await tab.type("password");
  await eventually(() => tab.input.getAttribute("type")).toBe("password");
  await link.click();
  await tab.answer("Old password", "");
  await tab.sees("Your password is unchanged.");
  expect(await tab.log.innerText()).not.toContain("hello");

  await tab.type("sign");
  await tab.button("Leave").waitFor();
  await link.dblclick();
  await (await addLink(tab, 'data-line="say later" data-fills')).click();
  expect(await tab.page.locator("#line:focus").inputValue()).toBe("/say later");
  await tab.type("X");
  await tab.sees("Signed X.");
  expect((await tab.log.innerText()).match(/You say.*/g)).toEqual([expect.stringContaining("hello")]);
  await expectAccessible(tab.page);
});

test("a data-line does not go into the line editor's text", async () => {
  const server = await serveWorld(WORLD);
  await server.engine.world.accounts.create("Ann", PASSWORD, "wizard");
  const tab = await visit(server.httpPort);
  await tab.enter("connect", "Ann");
  await tab.type("write /den");
  await tab.answer("]", 'set_short("Den")');
  await (await addLink(tab, 'data-line="look"')).click();
  expect(await tab.page.locator("#hint").innerText()).toContain("Leave the line editor first");
  await tab.type(".");
  await eventually(() => server.engine.world.library.source("/den")?.text).toBe('set_short("Den")\n');
});

async function playing(touch: boolean) {
  const tab = await visit((await serveWorld(WORLD)).httpPort, { ...PHONE, touch });
  await tab.enter("create", "Ann");
  return tab;
}

test.each([
  ["click", false],
  ["tap", true],
])("a double %s counts once, though the buttons change, and quick play works", async (_, touch) => {
  const tab = await playing(touch);
  const { page } = tab;
  const typed = () => tab.log.locator(".typed").allInnerTexts();
  await tab.pauseClock();
  /** The second press comes once the server has answered the first, and the next is 400 ms after the first. */
  const pressTwice = async (name: string, answer: string) => {
    const { x, y } = (await tab.button(name).boundingBox()) ?? { x: 0, y: 0 };
    const press = (stray: number) =>
      touch ? page.touchscreen.tap(x + 20 + stray * 5, y + 20) : page.mouse.click(x + 20 + stray, y + 20);
    await press(0);
    await tab.sees(answer);
    await page.clock.runFor(140);
    await press(2);
    await page.clock.runFor(260);
  };
  await tab.type("bet");
  await tab.sees("Play?");
  await pressTwice("Yes", "The dice roll.");
  await pressTwice("Next", "Again?");
  await pressTwice("Yes", "Answers: true true");
  await pressTwice("north", "The lane");
  await pressTwice("north", "The field");
  expect((await typed()).slice(1)).toEqual(["bet", "Yes", "Next", "Yes", "north", "north"]);
});

test.each([
  ["click", false],
  ["tap", true],
] as const)("after a %s on an answer, Enter means what the prompt says", async (press, touch) => {
  const tab = await playing(touch);
  await tab.type("pick");
  await tab.button("Next")[press]();
  await tab.button("Ale").waitFor();
  await tab.page.keyboard.press("Enter");
  await tab.sees("Please choose a number from 1 to 2");
  expect(await tab.log.innerText()).not.toContain("Picked");
});

test("a choice is answered by typing its words", async () => {
  const tab = await playing(false);
  await tab.type("pick");
  await tab.button("Next").click();
  await tab.button("Ale").waitFor();
  await tab.type("beer");
  await tab.sees("Picked 2");
});

test("numbers and defaults are given by touch, and no tap brings up the keyboard", async () => {
  const tab = await playing(true);
  const amount = tab.page.getByRole("spinbutton");
  const tap = async (name: string) => {
    await tab.button(name).tap();
    expect(await tab.page.locator("input:focus").count(), name).toBe(0);
  };
  await tab.type("order");
  await tap("Leave");
  await tab.sees("You end the conversation.");
  await tab.type("order");
  expect(await amount.getAttribute("inputmode")).toBe("numeric");
  for (let taps = 0; taps < 3; taps++) await tap("More");
  await tap("OK");
  await tab.sees("And how many more?");
  expect(await amount.inputValue()).toBe("2");
  for (const name of ["Less", "Less", "OK", "Use Nobody"]) await tap(name);
  await tab.sees("Ordered 4 and 1 for Nobody.");
});

test("a number is typed into its control, which refuses one out of range", async () => {
  const tab = await playing(false);
  const amount = tab.page.getByRole("spinbutton");
  await tab.type("order");
  await amount.selectText();
  await tab.page.keyboard.type("9\n");
  await amount.selectText();
  await tab.page.keyboard.type("3\n");
  await tab.sees("And how many more?");
  await tab.button("Less").click();
  await tab.page.keyboard.press("Enter");
  await tab.button("Use Nobody").waitFor();
  await tab.page.keyboard.type("Bob\n");
  await tab.sees("Ordered 3 and 1 for Bob.");
  expect(await tab.log.innerText()).not.toContain("Please give");
});
