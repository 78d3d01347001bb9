import { expect, test } from "vitest";
import { pathOf } from "../../src/protocol/ids.ts";
import { relocate } from "../../src/world/things.ts";
import { openStarter, ROOMS } from "./support.ts";

/** What opens a way that no plain exit gives. */
const WAYS = {
  "/town/inn": ["talk innkeeper", "1", "yes", "unlock trapdoor"],
  "/guild/gallery": ["pull lever"],
  "/town/quay": ["talk ferryman", "1", "yes"],
};
const THROUGH_THE_CRYPT = "talk sexton,yes,west,get handle,east,north,east,get handle,west,turn winch,north".split(",");

test("a player can walk from the start to every room, and finds an exit in each", async () => {
  const stage = await openStarter();
  const ann = await stage.join("Ann", { fields: [["class", "rogue"]] });
  const here = () => stage.world.places.roomOf("player:ann");
  const reached = new Set([here()]);
  for (const room of reached) {
    relocate(stage.world, "player:ann", room);
    const exits = /Exits: (.*)/.exec(await ann.type("look"))[1].replaceAll(" (closed)", "");
    expect(exits, room).not.toBe("none");
    for (const lines of [WAYS[room] ?? [], ...exits.split(", ").map((exit) => [`open ${exit}`, exit])]) {
      relocate(stage.world, "player:ann", room);
      await ann.type(...lines);
      reached.add(here());
    }
  }
  expect(reached).toContain("/town/chapel");
  for (let run = 0; run < 30; run++) {
    await ann.type("recall", "north");
    for (const line of THROUGH_THE_CRYPT) {
      await ann.type(line);
      reached.add(pathOf(here()));
    }
  }
  expect([...reached].sort()).toEqual(ROOMS);
  expect(ROOMS.length).toBeGreaterThanOrEqual(40);
  expect(stage.errors).toEqual([]);
});

/** Phrases that name nothing to look at: bearings, figures of speech, sounds and smells. */
const INTANGIBLE = new RegExp(
  `^(${[
    "north|south|east|west|way|only way|nearest|next|middle|mile|knee|little|rest of|thing and|place that|town grew",
    "colour of|long whisper|furled umbrella|pewter plate|whole greasy|most comfortable",
  ].join("|")})\\b`,
);

test("whatever a room's description introduces has a description of its own", async () => {
  const stage = await openStarter();
  const ann = await stage.join("Ann", { role: "wizard" });
  const unanswered = [];
  for (const room of ROOMS) {
    await ann.type(`goto ${room}`);
    const [, description] = (await ann.type("look")).split("\n");
    for (const [, phrase] of description.matchAll(/\b(?:an?|the) (?=([a-z'-]+(?: [a-z'-]+){0,2}))/gi)) {
      if (INTANGIBLE.test(phrase)) continue;
      const nouns = phrase.split(" ").filter((word) => word.length > 2);
      const answers = (await ann.type(...nouns.map((noun) => `look ${noun}`))).trim().split("\n");
      if (answers.every((answer) => answer.startsWith("You see no"))) unanswered.push(`${room}: ${phrase}`);
    }
  }
  expect(unanswered).toEqual([]);
  expect(stage.errors).toEqual([]);
});

test("look answers for what only the description mentions, and looks into scenery", async () => {
  const ann = await (await openStarter()).join("Ann");
  expect(await ann.type("look crooked houses")).toBe("You see nothing special about that.\n");
  expect(await ann.type("look dragon")).toBe('You see no "dragon" here.\n');
  expect(await ann.type("look in well")).toContain("Coins glint");
  expect(await ann.type("look at the square")).toContain("Exits:");
  await ann.type("north");
  expect(await ann.type("look churchyard")).toBe("To see that, go east.\n");
});
