import fc from "fast-check";
import { expect, test } from "vitest";
import { convert } from "../../src/import/rom/convert.ts";
import { readArea } from "../../src/import/rom/sections.ts";
import { dropControls } from "../../src/text/controls.ts";
import { openStage } from "../support/stage.ts";

const AWKWARD = [
  "]]",
  "]=]",
  "]",
  "=",
  "[[",
  '"',
  "'",
  "\\",
  "\\n",
  "#",
  "#r",
  "##",
  "--",
  "{x",
  "\n",
  "\x1b",
  "é",
  " ",
];
const awkward = fc.array(fc.oneof(fc.constantFrom(...AWKWARD), fc.stringMatching(/^[ -}]{0,4}$/)), { maxLength: 12 });
/** A string's outer spaces are not part of it. */
const texts = awkward.map((pieces) => `<${pieces.join("")}`.replace(/[\s\p{Cc}]+$/u, ""));

test("whatever an area's text holds, players see it as it was written", async () => {
  const samples = fc.sample(texts, 200);
  const rooms = samples.map(
    (text, index) =>
      `#${index + 1}\n${text}~\n${text}\n~\n0 0 0\nD0\n~\n${text}~\n1 0 1\nE\nsign ${text}~\n${text}~\nS`,
  );
  const objects = samples.map(
    (text, index) => `#${index + 1}\nrelic ${text}~\n${text}~\n${text}~\nwood~\ntrash 0 A\n0 0 0 0 0\n0 0 0 P`,
  );
  const resets = samples.map((_, index) => `O 0 ${index + 1} 1 ${index + 1}`);
  const header = '#AREADATA\nCredits ]]\nerror("credits")~\nEnd';
  const file = [header, "#ROOMS", ...rooms, "#0", "#OBJECTS", ...objects, "#0", "#RESETS", ...resets, "S", "#$"];
  const { scripts } = convert([readArea("odd.are", file.join("\n"))]);
  const stage = await openStage(Object.fromEntries(scripts));
  const wizard = await stage.join("Wiz", { role: "wizard" });
  for (const [index, sample] of samples.entries()) {
    const text = dropControls(sample);
    const title = text.replace(/\s+/g, " ");
    expect(await wizard.type(`goto /odd/${index + 1}`)).toContain(`${title}\n${text}\nExits: north\n`);
    expect(await wizard.type("look sign")).toBe(`${text}\n`);
    expect(await wizard.type("look relic")).toBe(`${text}\n`);
  }
  expect(stage.errors).toEqual([]);
});
