import { expect, onTestFinished, test } from "vitest";
import { Stage } from "../../src/cli/play/stage.ts";
import { STARTER_WORLD } from "../../src/scripts/package-files.ts";
import { settingsFor } from "../support/stage.ts";

test("the crypt is laid out differently from run to run, and can be won every time", async () => {
  const stage = await Stage.open({ settings: settingsFor(STARTER_WORLD) });
  onTestFinished(() => stage.close());
  const ann = await stage.join("Ann", { at: "/town/chapel" });
  const layouts = new Set();
  for (let run = 0; run < 12; run++) {
    const seen = await ann.type(
      "talk sexton",
      "yes",
      "west",
      "get handle",
      "east",
      "north",
      "east",
      "get handle",
      "west",
    );
    expect(await ann.type("turn winch")).toContain("Time left: 2:00");
    const rope = /THE (\w+) ROPE/.exec(await ann.type("read inscription"))[1];
    expect(await ann.type("north", `pull ${rope} rope`)).toMatch(/You have done it!.*The chapel/s);
    layouts.add([rope, ...seen.match(/wine store|vestry|tomb|Mist/g)].join());
  }
  expect(layouts.size).toBeGreaterThanOrEqual(6);
  expect(stage.errors).toEqual([]);
});

test("neither of the crypt's puzzles can be skipped", async () => {
  const stage = await Stage.open({ settings: settingsFor(STARTER_WORLD) });
  onTestFinished(() => stage.close());
  const ann = await stage.join("Ann", { at: "/town/chapel" });
  const search = () =>
    ann.type("talk sexton", "ok", "west", "get handle", "east", "north", "east", "get handle", "west");
  expect(await search()).toContain("You take an iron winch handle");
  expect(await ann.type("hint")).toContain("turn winch");
  expect(await ann.type("south", "up")).toContain("The sexton takes back his handle.");
  expect(await ann.type("inventory")).not.toContain("handle");

  await search();
  const right = /THE (\w+) ROPE/.exec(await ann.type("turn winch", "read inscription"))[1].toLowerCase();
  const [first, second] = ["white", "black", "red"].filter((colour) => colour !== right);
  expect(await ann.type("north", `pull the rope that is coloured ${first}`)).toContain(`pulls the ${first} rope`);
  expect(await ann.type(`pull ${second}`)).toMatch(/the flood washes everyone.*The chapel/s);
  expect(stage.errors).toEqual([]);
});
