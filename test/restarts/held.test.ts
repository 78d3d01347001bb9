// What is saved beside a VM: locks, programs, plugins and the names of code, and the records that hold the pieces.

import { expect, test } from "vitest";
import { StoredPieces } from "../../actors/object/stored-pieces.ts";
import { openStage } from "../support/stage.ts";

test("a lock keeps its holder, its depth and the order of its queue, less those who have left it", async () => {
  const stage = await openStage({
    "/start": `local order = {}
      add_action("queue", nil, function()
        for i = 1, 5 do
          spawn(function()
            sleep(6 - i)
            lock("door", function()
              lock("door", function() sleep(10) end)
              order[#order + 1] = i
              sleep(10)
              order[#order + 1] = -i
            end)
          end)
        end
      end)
      add_action("order", nil, function(player) tell(player, table.concat(order, " ")) end)`,
  });
  await (await stage.join("Ann")).type("queue");
  for (const seconds of [8, 7, 10, 20]) {
    await stage.wait(seconds);
    await stage.restart();
  }
  await stage.wait(50);
  expect(await (await stage.join("Ann")).type("order")).toContain("5 -5 4 -4 3 -3 2 -2 1");
  expect(stage.errors).toEqual([]);
});

test("a library that was first required between two waits does not run again", async () => {
  const stage = await openStage({
    "/lib/counter": "runs = (runs or 0) + 1 return {}",
    "/start": `add_action("go", nil, function(player)
      sleep(1)
      local first = require("/lib/counter")
      sleep(10)
      tell(player, "Same: " .. tostring(first == require("/lib/counter")) .. ", runs: " .. runs)
    end)`,
  });
  await (await stage.join("Ann")).type("go");
  await stage.wait(2);
  await stage.restart();
  const ann = await stage.join("Ann");
  await stage.wait(10);
  expect(ann.take()).toContain("Same: true, runs: 1");
});

test("a task goes on in the code of a library that has been moved since it began", async () => {
  const stage = await openStage({
    "/old/lib/nap": 'return function(player) sleep(10) tell(player, "Rested.") end',
    "/start": 'add_action("nap", nil, function(player) require("/old/lib/nap")(player) end)',
  });
  const wiz = await stage.join("Wiz", { role: "wizard" });
  await wiz.type("nap");
  expect(await wiz.type("mv /old /new")).toContain("Moved");
  await stage.restart();
  const again = await stage.join("Wiz");
  await stage.wait(10);
  expect(stage.errors).toEqual([]);
  expect(again.take()).toContain("Rested.");
});

test("pieces are read back in order, committed or not, and a whole one takes the place of the rest", async () => {
  const { journal } = (await openStage()).world;
  const piece = (n: number, whole = false) => ({
    whole,
    version: "",
    chunks: [],
    checksum: n,
    bytes: new Uint8Array(n),
  });
  const first = new StoredPieces(journal);
  const read = () => StoredPieces.read(journal, first.name);
  const numbers = async () => (await read()).pieces.map(({ checksum }) => checksum);
  const twelve = Array.from({ length: 12 }, (_, i) => i + 1);
  for (const n of twelve.slice(0, 11)) first.put(piece(n, n === 1));
  await journal.saved();
  first.put(piece(12));
  expect(await numbers()).toEqual(twelve);
  const { stored } = await read();
  expect([first.bytes, stored.bytes]).toEqual([78, 78]);
  stored.put(piece(20, true));
  stored.put(piece(21));
  expect([await numbers(), stored.bytes]).toEqual([[20, 21], 41]);
  stored.clear();
  expect(await journal.scan("pieces")).toEqual([]);
});
