import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder, writeFiles } from "./support/folders.ts";
import { runMummer } from "./support/process.ts";
import { expectPlay, worldFolder } from "./support/stage.ts";

const top = new URL("..", import.meta.url);
const pagesIn = (folder: string) =>
  readdirSync(new URL(folder, top))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `${folder}/${name}`);
const manual = pagesIn("docs");
const prose = (page: URL) => readFileSync(page, "utf8").replace(/^```.*?^```/gms, "");
const blocksOf = (page: string, language: string) =>
  [...readFileSync(new URL(page, top), "utf8").matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(
    ([, text]) => text,
  );
const anchorOf = (heading: string) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");

test("every link in the manual leads to a file, and to a heading if it names one", () => {
  const broken = ["README.md", "CONTRIBUTING.md", ...manual, ...pagesIn("docs/std")].flatMap((name) => {
    const page = new URL(name, top);
    const links = [
      ...prose(page)
        .replace(/`[^`\n]*`/g, "")
        .matchAll(/\]\((?!https?:)([^)]+)\)/g),
    ].map(([, link]) => link);
    const leadsNowhere = (link: string) => {
      const target = new URL(link, page);
      const anchors = () => [...prose(target).matchAll(/^#+ (.+)/gm)].map(([, heading]) => `#${anchorOf(heading)}`);
      return !existsSync(target) || (target.hash !== "" && !anchors().includes(target.hash));
    };
    return links.filter(leadsNowhere).map((link) => `${name}: ${link}`);
  });
  expect(broken).toEqual([]);
});

test("the index lists every page", () => {
  const index = readFileSync(new URL("docs/README.md", top), "utf8");
  expect(manual.filter((name) => !index.includes(`(${basename(name)})`))).toEqual(["docs/README.md"]);
});

test("the examples of the scripting guides do what their pages say", async () => {
  const example = (page: string, n = 0) => blocksOf(`docs/${page}.md`, "lua")[n];
  const world = worldFolder({
    "/town/gate": `${example("scripting")}add_exit("east", "tower") add_object("npcs/guard")`,
    "/town/tower": 'add_exit("west", "gate")',
    "/town/yard": "",
    "/town/lane": `${example("collections")}${example("long-answers")}${example("time", 1)}${example("markup")}`,
    "/town/npcs/guard": example("routes", 1),
    "/town/npcs/seller": blocksOf("README.md", "lua")[0],
    "/town/npcs/goat": "set_fields{has_milk = true}",
    "/town/items/lantern": 'set_short("a lantern")',
    "/town/items/ore": 'set_short("some ore")',
    "/town/plugins/coins": example("plugins"),
    "/town/plugins/show": example("plugins", 1),
    "/town/plugins/milk": example("plugins", 2),
    "/wild/moor": example("virtual-rooms"),
    "/start": 'add_object("/town/npcs/seller") add_object("/town/npcs/goat")',
  });
  const transcript = `
    @player Ann with gold=30
    Ann: You have tossed 0 coins.
    Ann> flip
    Ann: Ann tosses a coin
    Ann> talk seller
    Ann> yes
    Ann: Mind the oil.
    Ann> show lantern to goat
    Ann: Ann shows a lantern to goat.
    Ann> milk goat
    Ann: You fill a pail.
    @player Bob at /town/gate
    Bob> ring bell
    Bob: Nobody comes.
    @wait 10
    Bob: A guard leaves east.
    Bob> south
    Bob: You could work the bellows.
    Bob> ring bell
    Bob> ring bell
    Bob: 1. Bob: 2
    Bob> mine
    @wait 6
    Bob: You receive some ore.
    Bob> compose
    Bob: What is your verse?
    @player Cat at /wild/moor@500,1000
    Cat: Exits: north, east, west`;
  await expectPlay("guides", transcript.replace(/^ +/gm, ""), world);
});

test("the game that the manual makes has no fault, and passes its transcript", async () => {
  const page = readFileSync(new URL("docs/your-game.md", top), "utf8");
  const files = [...page.matchAll(/^```\w*\n(?:#|--) ([\w/]+\.\w+)\n(.*?)^```/gms)].map(([, name, text]) => [
    name,
    text,
  ]);
  expect(files).toHaveLength(6);
  const cwd = tempFolder();
  await runMummer(["init", "."], { cwd });
  writeFiles(cwd, Object.fromEntries(files));
  expect(await runMummer(["check"], { cwd })).toMatchObject({ code: 0, stderr: "" });
  const played = await runMummer(["test"], { cwd });
  expect(played).toMatchObject({ code: 0, stdout: expect.stringContaining("2 passed") });
});

test("a staff's week goes as the manual says", async () => {
  const blocks = (language: string) => blocksOf("docs/staff.md", language);
  const cwd = tempFolder();
  await runMummer(["init", "."], { cwd });
  writeFiles(cwd, { "mummer.toml": blocks("toml") + readFileSync(join(cwd, "mummer.toml"), "utf8") });

  const cast = ["Ada as admin", "Wim", "Bea", "Tom"].map((who) => `@player ${who}\n`);
  // The page's script is saved a day after the world began, so that a rollback has an earlier version to go to.
  const saves = blocks("lua").map((script) => `${script.replace("--", "@wait 86400\n@script")}@end\n`);
  await expectPlay("staff.md", [...saves, ...cast, ...blocks("play")].join(""), cwd);

  const commands = blocks("sh").join("").trim().split("\n");
  await runMummer(["account", "add", "Ada", "--password-stdin"], { cwd, input: "starlight7" });
  for (const command of commands)
    expect(await runMummer(command.split(" ").slice(1), { cwd })).toMatchObject({ code: 0, stderr: "" });
});
