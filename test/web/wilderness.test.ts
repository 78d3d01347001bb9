// The map among virtual rooms, in the starter world's saltings.

import { expect, test } from "vitest";
import { isCell } from "../../src/protocol/ids.ts";
import { STARTER_WORLD } from "../../src/scripts/package-files.ts";
import { PASSWORD } from "../support/client.ts";
import { serveFolder } from "../support/stage.ts";
import { eventually, useChromium } from "./browser.ts";

const visit = useChromium();

test("the map keeps cells that have been cleared away, and a click walks to a far one", async () => {
  const { httpPort, engine } = await serveFolder(STARTER_WORLD);
  const { accounts, places, vacancies } = engine.world;
  await accounts.create("Ann", PASSWORD, "wizard");
  const before = await visit(httpPort);
  await before.enter("connect", "Ann");
  await before.typeInTurn("goto /wild/saltings", "wade", "s", "s", "e", "e", "s", "quit");
  await before.button("Connect again").waitFor();
  const cells = () => [...places.instancesOf("/wild/saltings")].filter(({ id }) => isCell(id));
  await eventually(() => vacancies.sweep() ?? cells()).toEqual([]);

  const after = await visit(httpPort);
  await after.enter("connect", "Ann");
  const { page } = after;
  const far = page.locator('#map .seen[data-room="/wild/saltings@5,1"]');
  await far.waitFor();
  const squareOf = (key: string) => page.locator(`#map [data-room="/wild/saltings@${key}"]`).getAttribute("transform");
  expect([await squareOf("5,1"), await squareOf("8,4")]).toEqual(["translate(-208 -216)", "translate(104 0)"]);
  await far.click();
  await eventually(() => places.get("player:ann")?.parent).toBe("/wild/saltings@5,1");
  await eventually(() => squareOf("7,4")).toBe("translate(208 216)");
});
