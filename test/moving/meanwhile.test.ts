// What players type while the rooms that they are in are being moved.

import { setImmediate as nextPass } from "node:timers/promises";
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
  const { library } = stage.world;
  const move = library.move.bind(library);
  for (let n = 0; n < ROUND.length; n++) {
    const before = n > 0 ? await ann.type(...ROUND.slice(0, n)) : "";
    // Her lines get as far as they can while the rooms stand still.
    library.move = async (...args) => {
      ann.send(...ROUND.slice(n));
      for (let pass = 0; pass < 20; pass++) await nextPass();
      return move(...args);
    };
    expect(await wiz.type(`mv /t${n} /t${n + 1}`)).toContain("Moved");
    expect(before + ann.take()).toBe(undisturbed);
  }
});
