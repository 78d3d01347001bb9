// What players type while the rooms that they are in are being moved.

import { expect, onTestFinished, test } from "vitest";
import { Stage } from "../../src/cli/play/stage.ts";
import { UNLIMITED } from "../support/market.ts";
import { settingsFor, worldFolder } from "../support/stage.ts";

const TOWN = {
  "/t0/square": 'set_short("The square") add_exit("east", "yard", {door = "gate", closed = true})',
  "/t0/yard": 'set_short("The yard") add_exit("west", "square", {door = "gate"}) add_object("items/box")',
  "/t0/items/box": 'set_short("a box")',
};
const ROUND = ["open gate", "east", "get box", "drop box", "look", "west", "close gate", "east"];

test("a player's commands do the same with moves under way as without", async () => {
  const stage = await Stage.open({ settings: settingsFor(worldFolder(TOWN, UNLIMITED)) });
  onTestFinished(() => stage.close());
  const wiz = await stage.join("Wiz", { role: "wizard" });
  const ann = await stage.join("Ann", { role: "wizard" });
  await ann.type("goto /t0/square");
  const undisturbed = await ann.type(...ROUND);
  expect(undisturbed).toMatch(/You open.*a box.*The gate is closed/s);
  for (let n = 0; n < ROUND.length; n++) {
    const before = n > 0 ? await ann.type(...ROUND.slice(0, n)) : "";
    wiz.send(`mv /t${n} /t${n + 1}`);
    expect(before + (await ann.type(...ROUND.slice(n)))).toBe(undisturbed);
    expect(wiz.take()).toContain("Moved");
  }
});
