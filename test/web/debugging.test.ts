// The editor's debugger. SHOTS=folder keeps pictures of it.

import { expect, test } from "vitest";
import { expectAccessible } from "./axe.ts";
import { eventually, useChromium } from "./browser.ts";
import { openEditor, room, serveYard } from "./editing.ts";

const visit = useChromium();

const BELL = `${room("Mud.")}add_action("ring", "ring")
local sums = require("/lib/sums")

function ring(ob, words)
  local count = 3
  -- Nobody has answered it for years.
  local echoes = sums.double(count)
  tell(ob, "You hear " .. echoes .. " echoes.")
end
`;

const SUMS = `return {
  double = function(n)
    local twice = n * 2
    return twice
  end,
}
`;

test("a builder sets a breakpoint in the gutter, steps, and changes a local", { timeout: 120_000 }, async () => {
  const { httpPort } = await serveYard({ "/start": BELL, "/lib/sums": SUMS });
  const tab = await visit(httpPort, { width: 1280, height: 800 });
  const { page, pane, code, reports, typeAt, save } = await openEditor(tab, "Ann");
  const panel = page.getByRole("region", { name: "Debugger" });
  const dots = pane.locator(".breakpoint");
  const clickLine = (line: number) =>
    pane.locator(".cm-lineNumbers").getByText(String(line), { exact: true }).last().click();
  const press = (name: string) => panel.getByRole("button", { name, exact: true }).click();
  const standsAt = (text: string) =>
    eventually(() => pane.locator(".stopped-line").allInnerTexts()).toEqual([expect.stringContaining(text)]);
  const hasLocal = (text: RegExp) =>
    eventually(() => panel.getByRole("group", { name: "Locals" }).innerText()).toMatch(text);
  const evaluate = async (text: string, result: string) => {
    await panel.getByRole("textbox").fill(text);
    await page.keyboard.press("Enter");
    await eventually(() => panel.locator("output").innerText()).toContain(result);
  };
  const look = async (face: string) => {
    await expectAccessible(page);
    if (process.env.SHOTS) await page.screenshot({ path: `${process.env.SHOTS}/debugger-${face}.png` });
  };

  await clickLine(1);
  await reports("/start:1 is in no function");
  await clickLine(8);
  await reports("Breakpoint at line 9.");
  await eventually(() => dots.count()).toBe(1);

  // It keeps to its line through an edit and a save.
  await typeAt("Home", "-- The bell.\n");
  await code.press("ArrowUp");
  await code.press("F9");
  await reports("Line 1 is not live yet.");
  await save("Saved");

  await tab.type("ring twice");
  await standsAt("local echoes");
  await hasLocal(/words\s+"twice"\s+count\s+3/);
  expect(await panel.getByRole("status").first().innerText()).toBe("Stopped at /start:10");
  expect(await page.evaluate(() => document.activeElement?.closest("#editor"))).toBeNull();

  await press("Step");
  await standsAt("local twice");
  await press("Next");
  await hasLocal(/twice\s+6/);
  await evaluate("twice = '<b>many</b>'", "nil");
  await hasLocal(/twice\s+"<b>many<\/b>"/);
  await evaluate("n.x.y", "attempt to index");
  await press("/start:10 in function 'ring'");
  await standsAt("local echoes");
  await evaluate("count + 1, words", '4, "twice"');
  await look("desk");

  // Typed commands move the editor too.
  await tab.type("finish");
  await standsAt("You hear");
  await page.setViewportSize({ width: 320, height: 568 });
  await look("phone");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  await page.setViewportSize({ width: 1280, height: 800 });

  await press("Continue");
  await eventually(() => page.locator("#game").innerText()).toContain("You hear <b>many</b> echoes.");
  await eventually(() => panel.isVisible()).toBe(false);
  expect(await pane.locator(".stopped-line").count()).toBe(0);
  await dots.click();
  await reports("Removed the breakpoint at line 10.");
  await eventually(() => dots.count()).toBe(0);
});
