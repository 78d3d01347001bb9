import { expect, test } from "vitest";
import { scriptKind } from "../../src/protocol/ids.ts";
import { openStage } from "../support/stage.ts";

test("the engine runs with no plugin at all", async () => {
  const stage = await openStage({
    "/start": 'set_short("Yard") add_exit("north", "barn") add_object("items/nut")',
    "/barn": 'set_short("Barn")',
    "/items/nut": 'set_short("a nut")',
  });
  const plugins = () => [...stage.world.library.paths()].filter((path) => scriptKind(path) === "plugin");
  for (const path of plugins()) await stage.world.library.remove(path, "Wiz");
  await stage.restart();
  expect(plugins()).toEqual([]);
  const ann = await stage.join("Ann");
  expect(await ann.type("get nut", "north", "drop nut", "say hi")).toMatch(/You take a nut.*Barn.*You drop a nut.*hi/s);
  expect(await ann.type("score")).toContain('You cannot "score" here.');
  expect(await ann.type("help")).not.toContain("This world");
  expect(stage.errors).toEqual([]);
});
