// `mummer import`: turns another server's areas into scripts.

import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import type { Command } from "commander";
import { stringify } from "smol-toml";
import { pluginInheriting, scriptsIn, writeFile, writeScripts } from "../../import/destination.ts";
import type { Area } from "../../import/rom/area.ts";
import { type Conversion, convert } from "../../import/rom/convert.ts";
import { readAreas } from "../../import/rom/files.ts";
import type { Rule } from "../../import/rom/rules.ts";
import { Refusal } from "../../protocol/errors.ts";
import { fileOf, type Path } from "../../protocol/ids.ts";
import { SETTINGS_FILE } from "../../server/settings.ts";
import { dropControls } from "../../text/controls.ts";

interface ImportOptions {
  readonly out: string;
  readonly encoding: string;
  readonly force?: true;
  readonly skipMissing?: true;
  readonly verbose?: true;
}

const NOTES_SHOWN = 10;

export function addImportCommand(program: Command): void {
  program
    .command("import")
    .description("turn another server's areas into scripts")
    .command("rom")
    .description("import ROM 2.4 areas; room 3001 of midgaard.are becomes /midgaard/3001")
    .argument("<files...>", ".are files, or an area.lst")
    .requiredOption("--out <dir>", "the world folder to write into, new or existing")
    .option("--force", "overwrite scripts that are there already")
    .option("--encoding <name>", "the files' encoding, such as latin1", "utf-8")
    .option("--skip-missing", "go on without the files that a list names and that are not there")
    .option("--verbose", "list every reference that could not be followed, and name what was left out")
    .action(importRom);
}

function importRom(files: string[], { out, encoding, force, skipMissing, verbose }: ImportOptions): void {
  const areas: Area[] = [];
  for (const area of readAreas(files, encoding, skipMissing && ((notice) => say(`${notice}, so it is skipped`)))) {
    areas.push(area);
    const counts = [...contentsOf([area]), counted(area.helps.length, "help entry", "help entries")];
    const held = counts.filter((count) => !count.startsWith("0 ")).join(", ");
    say(`Read ${basename(area.file)}: ${held || "nothing to import"}`);
  }
  const existing = scriptsIn(out);
  const conversion = convert(areas, existing);
  const { scripts, start } = conversion;
  if (scripts.size === 0) throw new Refusal(`There are no rooms, mobiles, objects or help in ${files.join(", ")}.`);
  say(`Writing ${counted(scripts.size, "script")} to ${out}`);
  writeScripts(out, scripts, force === true);
  turnOn(conversion.rules, out, existing);
  const settings = join(out, SETTINGS_FILE);
  if (existsSync(settings)) say(`Kept ${settings} as it was.`);
  else if (start) {
    writeFile(settings, stringify({ start }), false);
    say(`Wrote ${settings}: players start in ${start}.`);
  } else say(`There is no room to start in, so ${out} has no ${SETTINGS_FILE} yet.`);
  report(areas, conversion, verbose === true);
}

/** What the world has already is never overwritten. */
function turnOn(rules: readonly Rule[], out: string, existing: readonly Path[]): void {
  const written: Path[] = [];
  for (const { path, text, libraries } of rules.filter((rule) => !existing.includes(rule.path))) {
    const [own, rival] = libraries.map((library) => pluginInheriting(out, existing, library));
    if (own) continue;
    if (rival) say(`Make ${rival} inherit ${libraries[0]} in place of ${libraries[1]}, or some spells will fail.`);
    else {
      writeFile(join(out, fileOf(path)), text, false);
      written.push(path);
    }
  }
  if (written.length > 0) say(`Turned on rules with ${written.join(", ")}.`);
}

function report(areas: readonly Area[], { shops, helps, omissions }: Conversion, verbose: boolean): void {
  const notesShown = verbose ? Infinity : NOTES_SHOWN;
  const { notes } = omissions;
  if (notes.length > 0) say(`\n${notes.slice(0, notesShown).join("\n")}`);
  if (notes.length > notesShown) say(`... and ${notes.length - notesShown} more, which --verbose lists.`);
  const made = [...contentsOf(areas), counted(shops, "shop")].join(", ");
  say(`\nImported ${made} and ${counted(helps, "help entry", "help entries")}.`);
  const totals = omissions.totals();
  if (totals.length > 0) say("Left out:");
  for (const { what, count, names } of totals) {
    say(
      `${count.toLocaleString("en").padStart(7)}  ${what}${verbose && names.length > 0 ? `: ${names.join(", ")}` : ""}`,
    );
  }
}

function contentsOf(areas: readonly Area[]): string[] {
  return (["room", "mobile", "object"] as const).map((kind) => {
    const total = areas.reduce((sum, area) => sum + area[`${kind}s`].length, 0);
    return counted(total, kind);
  });
}

function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

function say(text: string): void {
  console.log(dropControls(text));
}
