// Effects, magic and parties through a crash, in Spanish, and beside a world's own copies of released files.

import { expect, test } from "vitest";
import { Client } from "../support/client.ts";
import { tempFolder } from "../support/folders.ts";
import { spawnServer } from "../support/process.ts";
import { expectPlay, worldFolder } from "../support/stage.ts";

const MAGIC = {
  "/w/plugins/effects": 'inherit("/std/lib/features/effects")',
  "/w/plugins/magic": 'inherit("/std/lib/features/magic")',
  "/w/npcs/rata": 'inherit("/std/lib/creature") set_short("una rata") set_fields{maxhp = 99, teaches = true}',
  "/start": `add_object("/w/npcs/rata")
    local effects = require("/std/lib/effects")
    add_action("pray", nil, function(player)
      effects.cooldown(player, "prayer", 3600)
      effects.apply(player, {name = "vigor", seconds = 600, modifiers = {maxhp = 10}, starts = "Blessed."})
    end)`,
};

test("an effect and a cooldown outlast a SIGKILL, and the bonus counts once", async () => {
  const folders = { world: worldFolder(MAGIC), data: tempFolder() };
  const first = await spawnServer(folders);
  const before = await Client.telnet(first.telnetPort);
  await before.signUp("Ann");
  await before.ask("pray", "Blessed.");
  await first.kill("SIGKILL");

  const after = await Client.telnet((await spawnServer(folders)).telnetPort);
  await after.logIn("Ann");
  expect(await after.ask("affects", "minutes: prayer")).toContain("vigor: health +10 (10 minutes)");
  expect(await after.ask("score", "Mana")).toMatch(/Health +\d+\/30/);
}, 60_000);

test("a split that is cut short by a SIGKILL neither makes nor loses gold", async () => {
  const world = worldFolder({
    "/w/plugins/parties": 'inherit("/std/lib/features/parties")',
    "/start": 'add_action("inherit", nil, function(player) player:set("gold", 900) tell(player, "Rich.") end)',
  });
  const folders = { world, data: tempFolder() };
  const names = ["Ann", "Bob", "Cat"];
  const first = await spawnServer(folders);
  const players = await Promise.all(names.map(() => Client.telnet(first.telnetPort)));
  for (const [index, player] of players.entries()) {
    await player.signUp(names[index]);
    await player.ask("inherit", "Rich.");
    if (index === 0) continue;
    await players[0].ask(`group ${names[index]}`, "You invite");
    await player.ask("group ann", "You join");
  }
  for (const [index, player] of players.entries()) for (let n = 0; n < 8; n++) player.send(`split ${30 * (index + 1)}`);
  await players[0].expect("You split");
  await first.kill("SIGKILL");

  const { telnetPort } = await spawnServer(folders);
  const purses: number[] = [];
  for (const name of names) {
    const player = await Client.telnet(telnetPort);
    await player.logIn(name);
    purses.push(Number(/Gold +(\d+)/.exec(await player.ask("score", /Gold +\d+\n/))?.[1]));
  }
  expect(purses).not.toEqual([900, 900, 900]);
  expect(purses[0] + purses[1] + purses[2]).toBe(2700);
}, 60_000);

test("parties and duels are played in Spanish", () =>
  expectPlay(
    "together",
    `@player Ana with gold=10
@player Bea
Ana> agrupar a bea
Bea> agrupar ana
Ana> companeros
Ana: Bea, nivel 1: 20/20 de salud
Ana> repartir 10 monedas
Ana: te quedas con 5.
Ana> retar a bea
Bea> duelo con ana
Bea> rendirse
Ana: Has ganado tu duelo con Bea.`,
    worldFolder(
      Object.fromEntries(
        ["parties", "duels"].map((name) => [`/w/plugins/${name}`, `inherit("/std/lib/features/${name}")`]),
      ),
      'language = "es"',
    ),
  ));

test("spells are named in Spanish, with or without accents, and in English", () =>
  expectPlay(
    "spanish",
    `@player Ana
Ana> clase maga
Ana> practicar proyectil
Ana> practicar magic missile
Ana: ya funciona el 100 %
Ana> lanzar proyectil magico a la rata
Ana: Lanzas proyectil mágico sobre una rata. (25/30 de maná)
Ana> lanzar bola de fuego rata
Ana: Aprenderás bola de fuego en el nivel 15.`,
    worldFolder(MAGIC, 'language = "es"'),
  ));

test("a mistake in a spell is named", () =>
  expect(
    expectPlay(
      "mistake",
      '@script /w/plugins/magic\ninherit("/std/lib/features/magic") spell("zot", {dammage = 3})\n@end',
    ),
  ).rejects.toThrow("/w/plugins/magic:1: zot: there is no option dammage"));

test("a world's own classes and player script are kept", () =>
  expectPlay(
    "own files",
    `@player Ann
Ann> class
Ann: cleric
Ann: reads a lot
Ann! warrior
Ann> class mage
Ann> pray
Ann> score
Ann: /30
Ann: Mana 70/70`,
    worldFolder({
      ...MAGIC,
      "/std/lib/classes": 'return {mage = {mp = 50, about = "reads a lot"}}',
      "/std/lib/player": "",
    }),
  ));
