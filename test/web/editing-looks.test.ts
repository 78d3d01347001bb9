// Each of the editor's faces, on a phone and on a desk. SHOTS=folder keeps pictures of them.

import type { Locator } from "playwright-core";
import { expect, test } from "vitest";
import { everyNth } from "../support/full-run.ts";
import { expectAccessible } from "./axe.ts";
import { useChromium } from "./browser.ts";
import { editorIn, room, serveYard } from "./editing.ts";

const visit = useChromium();

const BELL = `add_exit("south", "lane")
add_action("ring", "bell", "ring_bell")

-- Nobody has answered it for years.
function ring_bell(ob)
  state.rung = state.rung + 1
  tell(ob, "Nobody comes.")
end
`;

/** What is drawn beyond the screen's sides, or is too small for a finger. */
function misfits(pane: Locator, least: number): Promise<string[]> {
  return pane.evaluate((pane, least) => {
    const controls = [...pane.querySelectorAll("button, summary, select, input:not([type=checkbox]), [role=option]")];
    const isAmiss = (control: Element) => {
      const { width, height, left, right } = control.getBoundingClientRect();
      return width > 0 && (Math.min(width, height) < least || left < 0 || right > innerWidth);
    };
    const tooWide = document.documentElement.scrollWidth > innerWidth ? ["the page"] : [];
    return [...tooWide, ...controls.filter(isAmiss).map((control) => control.outerHTML)];
  }, least);
}

test.each(
  everyNth(2, [
    [320, 568, 44],
    [390, 780, 44],
    [1280, 800, 0],
  ]),
)("at %i by %i px it fits, and axe-core finds no serious fault", { timeout: 120_000 }, async (width, height, least) => {
  const { httpPort, saveAsWiz } = await serveYard({ "/start": room("Mud.") + BELL, "/lane": "" });
  const tab = await visit(httpPort, { width, height });
  const { page, pane, typeAt, save, shows, reports } = editorIn(tab);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Emulation.setTouchEmulationEnabled", { enabled: least > 0 });
  const check = async (face: string) => {
    for (const colorScheme of process.env.SHOTS ? (["light", "dark"] as const) : []) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({ path: `${process.env.SHOTS}/${width}-${face}-${colorScheme}.png` });
    }
    expect(await misfits(pane, least), face).toEqual([]);
    await expectAccessible(page);
  };
  await tab.enter("connect", "Ann");
  await tab.type("ring bell");
  await tab.sees("Something went wrong.");
  await tab.type("edit here");
  await shows("ring_bell");

  await typeAt("End", "tell(f");
  await page.getByRole("option").first().waitFor();
  await check("typing");
  await page.keyboard.type('ind("lane"), "Ding!"');
  await saveAsWiz(`${room("Cobbles.")}${BELL}add_item("well", {}, "It is dry.")\n`);
  await reports("clashes with");
  await save("Not saved");
  await check("clash");
  await tab.button("Use theirs").click();
  await tab.button("History").click();
  await tab.button("Roll back to version 1").click();
  await reports("Rolled back");
  await page.keyboard.press("Control+f");
  await check("find");
  await tab.button("History").click();
  await page.getByRole("textbox", { name: "Live version" }).waitFor();
  await check("history");
  await tab.button("Log").click();
  await pane.getByText("Error in version 1").waitFor();
  await check("log");
  if (least === 0) return;
  await tab.button("Scripts").click();
  await pane.getByText("std", { exact: true }).click();
  await check("tree");
  await tab.button("lane").click();
  await pane.getByRole("textbox", { name: "Script" }).waitFor();
});
