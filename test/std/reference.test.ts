// Runs the examples of docs/std. Each page makes a world of its Lua, in which each of its `play` blocks must pass.

import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { expect, test } from "vitest";
import { expectPlay, type Scripts, worldFolder } from "../support/stage.ts";

const folder = new URL("../../docs/std/", import.meta.url);
const read = (page: string) => readFileSync(new URL(page, folder), "utf8");
const blocks = (page: string, language: string) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(([, text]) => text);

/** The page's scripts, a prop for each thing that they only name, and a start room that holds the page's things. */
function scriptsOf(page: string): Scripts {
  const shown: Scripts = {};
  const props: Scripts = {};
  for (const script of blocks(page, "lua").flatMap((block) => block.split(/^(?=-- \/\S+$)/m))) {
    const [, path, area] = /^-- ((\/[^/\s]+)\S*)\n/.exec(script) ?? [];
    if (!path) expect.fail(`an example must begin with its path, as in "-- /town/well":\n${script}`);
    shown[path] = script;
    for (const [, named] of script.matchAll(/"~(\/(?:items|npcs)\/\w+)"/g))
      props[area + named] = `set_short("a ${basename(named)}")`;
  }
  const things = Object.keys(shown).filter((path) => /\/(items|npcs)\//.test(path));
  const start = ['set_short("The start")', ...things.map((path) => `add_object("${path}")`)].join("\n");
  return { "/start": start, ...props, ...shown };
}

test.each([...readdirSync(folder), "../odin.md"].filter((page) => blocks(page, "lua").length > 0))(
  "%s",
  async (page) => {
    const transcripts = blocks(page, "play");
    expect(transcripts, "a page with Lua needs a `play` block that tries it").not.toEqual([]);
    const world = worldFolder(scriptsOf(page));
    for (const transcript of transcripts) await expectPlay(page, transcript, world);
  },
);

test("the index lists every page", () => {
  const index = read("../std.md");
  expect(readdirSync(folder).filter((page) => !index.includes(`(std/${page})`))).toEqual([]);
});
