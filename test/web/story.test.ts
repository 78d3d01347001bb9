import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import type { Locator } from "playwright-core";
import { expect, test } from "vitest";
import { STARTER_WORLD } from "../../src/scripts/package-files.ts";
import { COLOUR_NAMES } from "../../src/text/colours.ts";
import { alignedPart } from "../../src/web/alignment.ts";
import { serveWorld } from "../support/stage.ts";
import { expectAccessible } from "./axe.ts";
import { eventually, useChromium } from "./browser.ts";

const visit = useChromium();
const NARROW = { width: 360, height: 740 };

const hex = fc.integer({ min: 0, max: 0xffffff }).map((value) => `#${value.toString(16).padStart(6, "0")}`);
const COLOURS = [...COLOUR_NAMES, "#777777", "#17151c", "#fbf7ee", ...fc.sample(hex, { numRuns: 12, seed: 13 })];
const SWATCHES = ["", ...COLOURS.map((colour) => `#{on ${colour}}`)]
  .flatMap((behind) => ["", ...COLOURS.map((colour) => `#{${colour}}`)].map((ink) => `${behind}${ink}x#k `))
  .join("");
const MAP = /\[\[\n( +Chapel.*?)\]\]/s.exec(readFileSync(join(STARTER_WORLD, "town/plugins/hints.lua"), "utf8"))[1];

const WORLD = {
  "/start": `set_short("The #{yellow}yard")
    set_long("A bell to #{link ring bell}#rr#king#{/link}, and a way #{link n}n#{/link}.")
    add_exit("north", "/home/bea/home")
    add_object("/npcs/pedlar")
    add_action("ring", "bell", function(ob) tell(ob, "Dong.") end)
    add_action("name", nil, function(ob) self.say("Named " .. self.askText("What name?")) end)
    add_action("paint", nil, function(ob) tell(ob, "${SWATCHES}#{italic}leaning#k #{underline}lined") end)
    add_action("map", nil, function(ob) tell(ob, [[\n${MAP}]]) end)
    add_action("rows", nil, function(ob) for row in ([[\n${MAP}]]):gmatch("[^\\n]+") do tell(ob, row) call(this(), "toil") end end)
    function exports.toil() for _ = 1, 200000 do end end
    add_action("mural", nil, function(ob) tell(ob, ("+" .. ("- "):rep(60) .. "---+\\n"):rep(2) .. "That is all.") end)`,
  "/npcs/pedlar": `inherit("/std/lib/shopkeeper") set_name("pedlar")
    sells("/items/bun", {price = 3}) sells("/items/cordial", {price = 12, stock = 5})`,
  "/items/bun": 'set_short("a bun")',
  "/items/cordial": 'set_short("a bottle of sloe cordial")',
  "/home/bea/home": 'set_short("The den") set_long("A #{link say I owe Bea}free cake#{/link}.")',
};

async function playing(viewport = NARROW) {
  const tab = await visit((await serveWorld(WORLD)).httpPort, viewport);
  await tab.enter("create", "ann");
  return tab;
}

const fontOf = (text: Locator) => text.evaluate((node) => getComputedStyle(node).fontFamily);

test("a link is one button that sends its command, also during a question and with colour off", async () => {
  const tab = await playing();
  await tab.log.getByRole("heading", { name: "The yard" }).waitFor();
  await tab.type("name");
  await tab.sees("What name?");
  await tab.button("ring").click();
  await tab.sees("Dong.");
  await tab.answer("your answer", "Rex");
  await tab.sees("Named Rex");
  await tab.type("display colour off");
  await tab.type("look");
  await eventually(() => tab.log.locator('[data-line="ring bell"]').count()).toBe(2);
});

test("a finger has 44 px of each link, and a tap on its words is never a neighbour's", async () => {
  const tab = await playing();
  for (const link of await tab.log.locator(".link").all()) {
    const { width, height } = await link.boundingBox();
    expect(Math.min(width, height)).toBeGreaterThanOrEqual(44);
    await link.locator(".label").click({ trial: true, position: { x: 1, y: 1 } });
  }
  expect(await tab.log.locator(".link").count()).toBeGreaterThanOrEqual(2);
  expect(await tab.log.evaluate((log) => log.scrollWidth - log.clientWidth)).toBe(0);
});

test("a builder's link shows its command, and only fills the input box", async () => {
  const tab = await playing();
  await tab.type("north");
  await tab.button("free cake say I owe Bea").click();
  await eventually(() => tab.input.inputValue()).toBe("say I owe Bea");
  await expectAccessible(tab.page);
  await tab.type("say done");
  await tab.sees('You say, "done"');
  expect(await tab.log.innerText()).not.toContain('"I owe Bea"');
});

test("every colour on every background has a contrast of 4.5, light and dark", async () => {
  const tab = await playing();
  await tab.type("paint");
  await tab.sees("lined");
  for (const colorScheme of ["light", "dark"] as const) {
    await tab.page.emulateMedia({ colorScheme });
    const ratios = await tab.log.locator(".told:last-child > span").evaluateAll((spans) => {
      const luminance = (colour: string) => {
        const channels = colour.match(/\d+/g).map((text) => Number(text) / 255);
        const [r, g, b] = channels.map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
      };
      return spans.map((span) => {
        const behind = getComputedStyle(span.style.backgroundColor ? span : document.body).backgroundColor;
        const ratio = luminance(getComputedStyle(span).color) / luminance(behind);
        return Math.max(ratio, 1 / ratio);
      });
    });
    expect(ratios.length).toBeGreaterThan(COLOURS.length ** 2);
    expect(Math.min(...ratios), colorScheme).toBeGreaterThanOrEqual(4.5);
  }
  expect(await tab.log.getByText("leaning").evaluate((node) => getComputedStyle(node).fontStyle)).toBe("italic");
  expect(await tab.log.getByText("lined").evaluate((node) => getComputedStyle(node).textDecorationLine)).toBe(
    "underline",
  );
});

test("speech is prose however it is spaced, and stacked marks stay in their own line", async () => {
  const tab = await playing();
  const prose = await fontOf(tab.log);
  for (const line of ["say one  two", "say +---+   |  |", "emote waves     twice ___"]) {
    await tab.type(line);
    const said = tab.log.locator(".told", { hasText: line.replace(/^\w+ /, "") });
    expect(await fontOf(said)).toBe(prose);
    expect(await said.locator(".aligned").count()).toBe(0);
  }
  await tab.type(`say Z${"\u0301\u0316".repeat(40)}algo`);
  await tab.sees('algo"');
  const stacked = await tab.log.locator("> div", { hasText: "algo" }).all();
  expect(stacked).toHaveLength(2);
  for (const entry of stacked) {
    expect(await entry.evaluate((node) => getComputedStyle(node).overflowY)).toBe("clip");
    expect((await entry.innerText()).match(/\p{M}/gu)).toHaveLength(4);
  }
});

/** How many lines on the screen each row takes, the size of its letters, and how much is out of sight. */
function measure(block: Locator) {
  return block.evaluate((node) => {
    const linesOf = (row: Element) => {
      const { paddingTop, lineHeight } = getComputedStyle(row);
      return Math.round((row.clientHeight - 2 * Number.parseFloat(paddingTop)) / Number.parseFloat(lineHeight));
    };
    const size = Number.parseFloat(getComputedStyle(node.children[0]).fontSize);
    return { lines: [...node.children].map(linesOf), size, hidden: node.scrollWidth - node.clientWidth };
  });
}

test.each([
  ["map", 10],
  ["rows", 10],
  ["list", 2],
])("at 360 px, %s is whole, in sight and readable", async (command, rows) => {
  const tab = await playing();
  await tab.type(command);
  const block = tab.log.locator(".aligned");
  await eventually(() => block.locator("> div").count()).toBe(rows);
  const { lines, size, hidden } = await measure(block);
  expect(lines).toEqual(Array(rows).fill(1));
  expect(size).toBeGreaterThanOrEqual(10.5);
  expect(hidden).toBe(0);
  expect(await fontOf(block)).toContain("monospace");
});

test("a drawing that is too wide to shrink scrolls by itself, and the prose after it is prose", async () => {
  const tab = await playing();
  await tab.type("mural");
  const { lines, size, hidden } = await measure(tab.log.locator(".aligned"));
  expect([lines, size]).toEqual([[1, 1], 10]);
  expect(hidden).toBeGreaterThan(0);
  expect(await tab.log.evaluate((log) => log.scrollWidth - log.clientWidth)).toBe(0);
  await expectAccessible(tab.page);
});

test.each([
  ["Your skills:\n  dodging    rank 0\n  fighting   rank 2", [1, 3]],
  ["/a version 1\n1  x = 1\n2  y = 2", [1, 3]],
  ["A cat:\n /\\_/\\\n( o.o )\n > ^ <\nIt purrs.", [1, 4]],
  ["=== News ===", [0, 1]],
  ["First steps\n  Find your feet.\n  - Make a wish (0/1)", undefined],
  ["   It is dark.  You hear\nsome water.  It drips.", undefined],
  ["12:00 [chat] Ann: a   b\n12:01 [chat] Bob: a   b ---", undefined],
  ['Ann tells you, "a   b"\nAnn tells you, "c   d"', undefined],
  ["Wait.\n...\nNothing.", undefined],
])("the aligned lines of %j are %j", (text, lines) => {
  const part = alignedPart(text.split("\n"));
  expect(part && [part.start, part.end]).toEqual(lines);
});
