import { expect, onTestFinished, test } from "vitest";
import type { Seat } from "../../src/cli/play/seat.ts";
import { Stage } from "../../src/cli/play/stage.ts";
import { scriptKind } from "../../src/protocol/ids.ts";
import { readFiles, tempFolder } from "../support/folders.ts";
import { runMummer } from "../support/process.ts";
import { expectPlay, settingsFor } from "../support/stage.ts";
import { AREA_LIST, importWorld } from "./imported.ts";

const PURSE = 1_000_000_000;
const TOUR_MS = 15 * 60_000;

/** Gives whether there was anything for sale. */
async function buyFirstWare(bot: Seat): Promise<boolean> {
  const [, price, ware = ""] = /^ +1\. +(\d+) gold +(.*)$/m.exec(await bot.type("list")) ?? [];
  // A pet does not go into the inventory.
  if (!price || ware.includes("(level ")) return false;
  const goldIn = (inventory: string) => Number(/You have (\d+) gold/.exec(inventory)?.[1]);
  const before = goldIn(await bot.type("inventory"));
  await bot.type("buy 1");
  const inventory = await bot.type("inventory");
  expect(inventory).toContain(ware);
  expect(goldIn(inventory)).toBe(before - Number(price));
  return true;
}

// ROM_AREAS=path/to/area.lst tours other areas as well.
test.each([AREA_LIST, ...(process.env.ROM_AREAS ? [process.env.ROM_AREAS] : [])])(
  "%s passes the check, and a bot visits every room and buys from every shop",
  async (list) => {
    const { world, stdout } = await importWorld(list);
    const check = await runMummer(["check", "--world", world]);
    expect(check, check.stdout + check.stderr).toMatchObject({ code: 0, stderr: "" });

    const scripts = Object.entries(readFiles(world)).filter(([file]) => file.endsWith(".lua"));
    const rooms = scripts.map(([file]) => `/${file.slice(0, -4)}`).filter((path) => scriptKind(path) === "room");
    const [summary, imported = ""] = /^Imported ([\d,]+) room.*$/m.exec(stdout) ?? [];
    expect(rooms).toHaveLength(Number(imported.replaceAll(",", "")));

    const stage = await Stage.open({ settings: settingsFor(world) });
    onTestFinished(() => stage.close());
    const bot = await stage.join("Bot", {
      role: "wizard",
      fields: [
        ["gold", PURSE],
        ["infravision", true],
      ],
    });
    let purchases = 0;
    for (const room of rooms) {
      const seen = await bot.type(`goto ${room}`);
      expect(seen, room).toMatch(/^Exits: /m);
      expect(stage.world.places.roomOf("player:bot")).toBe(room);
      if (/^Here: /m.test(seen) && (await buyFirstWare(bot))) purchases++;
    }
    await stage.wait(60);
    expect(stage.errors).toEqual([]);
    expect(purchases).toBeGreaterThan(0);
    if (list !== AREA_LIST)
      console.log(`${summary}\n${check.stdout}Visited ${rooms.length} rooms and bought in ${purchases}.`);
  },
  TOUR_MS,
);

test("doors, keys, containers, shops, portals and help work as the areas describe them", async () => {
  const { world } = await importWorld(AREA_LIST);
  const transcript = String.raw`
@player Ann with gold=40
Ann> look
Ann: Exits: north, east (closed)
Ann: a grey heron (2)
Ann> look south
Ann: The river goes on without you.
Ann> look notice
Ann: It reads: "Berth #b2 [[reserved]] ]=] C:\new\eels".
Ann> take locker
Ann! You take
Ann> open gate
Ann: The gate is locked.
Ann> take key
Ann> unlock locker
Ann> open locker
Ann> look in locker
Ann: a pair of waders (2)
Ann> take waders from locker
Ann> wear waders
Ann: You wear a pair of waders
Ann> unlock gate
Ann> open gate
Ann> north
Ann> list
Ann: 30 gold  an iron gaff
Ann! waders
Ann> buy gaff
Ann> look pole
Ann: The ash shaft is stamped "No. 3".
Ann> look stamp
Ann: It was struck twice.
Ann> sell waders
Ann> inventory
Ann: You have 17 gold.
Ann> enter chute
Ann: The Mill Floor
Ann: Exits: west
Ann! closed
Ann> help eel traps
Ann: Trap #b belongs to the mill.
Ann> help sluice
Ann! keepers
@wait 901
Ann> west
Ann: The gate is
`;
  await expectPlay("weir", transcript, world);
});

test("money turns into gold, and a fountain can be drunk from", async () => {
  const area = [
    "#AREA\nwell.are~\nThe Well~\n{ 1 5} Mummer The Well~\n300 399",
    "#OBJECTS",
    "#300\ntips pile~\na pile of tips~\nTips lie on the sill.~\nsilver~\nmoney 0 A\n50 2 0 0 0\n0 1 0 P",
    "#301\nspout~\na stone spout~\nWater runs from a spout.~\nstone~\nfountain 0 0\n0 0 'water' 0 0\n0 100 0 P",
    "#0\n#ROOMS\n#300\nThe Well~\nIt is damp.\n~\n0 0 0\nS\n#0",
    "#RESETS\nO 0 300 1 300\nO 0 301 1 300\nS\n#$\n",
  ];
  const { world } = await importWorld(`${tempFolder({ "well.are": area.join("\n") })}/well.are`);
  const transcript = `
@player Ann
Ann> get tips
Ann: You receive 250 gold.
Ann> inventory
Ann: You have 250 gold.
Ann! tips
Ann> drink from spout
Ann: You drink from a stone spout.
Ann> drink
Ann: You drink from a stone spout.
Ann> drink potion
Ann: You are not carrying that.
`;
  await expectPlay("well", transcript, world);
});
