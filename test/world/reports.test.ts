// What is kept of scripts' errors and printed lines.

import { expect, test } from "vitest";
import { WORLD } from "../../src/protocol/ids.ts";
import { openStage } from "../support/stage.ts";

const START = `add_action("dig", nil, function() print("digging") error("rock") end)
  add_action("chatter", nil, function() for n = 1, 120 do print(n) end end)`;

async function keptAfter(...lines: string[]) {
  const stage = await openStage({ "/start": START });
  await (await stage.join("Ann")).type(...lines);
  return stage.world.reports.of(WORLD).map(({ kind }) => kind);
}

test("printed lines and errors keep their order, though their times are the same", async () => {
  expect(await keptAfter("dig", "dig")).toEqual(["print", "error", "print", "error"]);
});

test("printing does not push an error out", async () => {
  expect(await keptAfter("dig", "chatter")).toEqual(["error", ...Array(100).fill("print")]);
});
