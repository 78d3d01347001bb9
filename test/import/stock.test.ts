// ROM 2.4's own areas, played as a newcomer would. ROM_AREAS=path/to/area.lst turns these on.

import { expect, onTestFinished, test } from "vitest";
import type { Seat } from "../../src/cli/play/seat.ts";
import { Stage } from "../../src/cli/play/stage.ts";
import { settingsFor } from "../support/stage.ts";
import { importWorld } from "./imported.ts";

const { ROM_AREAS = "", ROM_SEED = "1", ROM_LOG } = process.env;
/** A tenth of the 1,912 things that an import onto the plain rules leaves out. */
const MOST_LEFT_OUT = 191;
const PATIENCE_MS = 10 * 60_000;

class Pupil {
  seconds = 0;
  private readonly stage: Stage;
  private readonly seat: Seat;

  constructor(stage: Stage, seat: Seat) {
    this.stage = stage;
    this.seat = seat;
  }

  /** Fails on a line that the game does not know. */
  async type(...lines: string[]): Promise<string> {
    let seen = "";
    for (const line of lines) {
      const answer = await this.seat.type(line);
      if (ROM_LOG) console.log(`${this.seat.prompt}${line}\n${answer}`);
      expect(answer, line).not.toMatch(/You cannot "|not working just now/);
      seen += answer;
    }
    return seen;
  }

  async wait(seconds: number): Promise<string> {
    await this.stage.wait(seconds);
    this.seconds += seconds;
    const seen = this.seat.take();
    if (ROM_LOG && seen) console.log(seen);
    return seen;
  }

  /** Does what the room's sign says, having checked that it names those commands. */
  async obey(named: string[], ...lines: string[]): Promise<string> {
    const sign = (await this.type("look sign")).toLowerCase();
    for (const word of named) expect(sign).toContain(word);
    return this.type(...lines);
  }

  /** Gives whether the foe died. */
  async fight(foe: string): Promise<boolean> {
    let seen = await this.type(`kill ${foe}`);
    for (let round = 0; round < 60 && !/ dies\.| leaves |You see no|You flee/.test(seen); round++) {
      seen = await this.type(`cast 'magic missile' ${foe}`);
      if (!/ dies\./.test(seen)) seen += await this.wait(3);
    }
    if (!/ dies\./.test(seen)) return false;
    await this.type("get all corpse", "wear all", "sacrifice corpse");
    return true;
  }

  async recover(): Promise<void> {
    await this.type("sleep");
    await this.wait(24);
    await this.type("wake");
  }

  async level(): Promise<number> {
    return Number(/level (\d+)/.exec(await this.type("score"))?.[1]);
  }
}

async function graduate(ann: Pupil): Promise<void> {
  await ann.type("north");
  expect(await ann.obey(["score", "train"], "score", "west")).toContain("Training Room");
  expect(await ann.obey(["train <attr>"], "train", "train con", "train int", "help train")).toContain("increases");
  await ann.type("east", "east");
  expect(await ann.obey(["practice <skill>"], "practice", "practice magic", "practice magic")).toContain("100%");
  await ann.type("west", "north");
  expect(await ann.obey(["equipment", "inventory"], "equipment", "inventory", "west")).toMatch(/dagger.*shield.*vest/s);
  await ann.obey(["exits"], "exits", "up", "down", "down", "up", "west", "east", "south", "north", "north");
  await ann.obey(["score"], "score", "north");
  await ann.obey(["consider", "flee", "wimpy"], "help wimpy", "down", "consider blob", "kill blob");
  await ann.wait(6);
  expect(await ann.obey(["flee"], "flee")).toContain("A Room in Mud School");
  await ann.type("west", "down");
  await ann.obey(["get all corpse", "wear all", "sacrifice corpse", "rest", "sleep"]);
  for (const [there, back] of [
    ["north", "south"],
    ["east", "west"],
    ["south", "north"],
    ["west", "east"],
  ]) {
    await ann.type(there);
    // A wimpy one may run to the middle room.
    const isDead = await ann.fight("monster");
    await ann.type(back);
    expect(isDead || (await ann.fight("monster")), there).toBe(true);
    await ann.recover();
  }
  await ann.type("down");
  await ann.obey(["buy", "list", "drink"], "south");
  expect(await ann.obey(["value", "sell"], "list", "buy skin", "drink skin", "north")).toContain("You drink");
  await ann.type("open east", "east");
  expect(await ann.obey(["dark room", "unlock east"], "north")).toContain("big creature");
  expect(await ann.fight("creature")).toBe(true);
  await ann.recover();
  await ann.type("south", "unlock east", "open east", "east");
  await ann.obey(["diploma", "save", "idea"], "save", "idea More signs.");
  expect(await ann.fight("beast")).toBe(true);
  expect(await ann.type("inventory")).toContain("diploma");
}

test.skipIf(!ROM_AREAS)(
  "little is left out, and a mage follows the school's signs to the diploma and then reaches level 5",
  async () => {
    const { world, stdout } = await importWorld(ROM_AREAS);
    const counts = Array.from(stdout.slice(stdout.indexOf("Left out:")).matchAll(/^ +([\d,]+) /gm), ([, n]) => n);
    expect(counts.reduce((sum, n) => sum + Number(n.replace(",", "")), 0)).toBeLessThanOrEqual(MOST_LEFT_OUT);

    const stage = await Stage.open({ settings: settingsFor(world), seed: Number(ROM_SEED) });
    onTestFinished(() => stage.close());
    const ann = new Pupil(stage, await stage.connect("Ann"));
    expect(await ann.type("create Ann starlight7", "1")).toContain("Entrance to Mud School");
    await graduate(ann);
    const graduated = ann.seconds;

    await ann.type("open north", "north");
    for (let step = 0; step < 600 && (await ann.level()) < 5; step++) {
      const room = await ann.type("look");
      expect(room).toContain("Arena");
      const prey = /^Here:.*?(snail|rabbit|fox|lizard|boar)/m.exec(room)?.[1];
      const ways = /^Exits: .*/m.exec(room)?.[0].match(/north|east|south|west/g) ?? [];
      if (prey && (await ann.fight(prey))) await ann.recover();
      else await ann.type(ways[Math.floor(step * Math.SQRT2 * step) % ways.length]);
      await ann.wait(2);
    }
    expect(await ann.type("score")).toMatch(/level 5 mage/);
    expect(stage.errors).toEqual([]);
    console.log(`The diploma took ${graduated} seconds of play, and level 5 took ${ann.seconds}.`);
  },
  PATIENCE_MS,
);
