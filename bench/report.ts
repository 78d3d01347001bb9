// Figures as lines for the terminal, and as the tables of docs/performance.md.

import { readFileSync, writeFileSync } from "node:fs";
import { type Figure, meetsTarget, type Picture, written } from "./benchmark.ts";

const PAGE = new URL("../../docs/performance.md", import.meta.url);

function targetOf(figure: Figure): string {
  if (!figure.target) return "";
  const { least, most } = figure.target;
  const bounds = [least, most].flatMap((bound) => (bound === undefined ? [] : written(bound))).join(" to ");
  const lead = least === undefined ? "at most " : most === undefined ? "at least " : "";
  return `${lead}${bounds}: ${meetsTarget(figure) ? "met" : "MISSED"}`;
}

function cellsOf(figure: Figure): [label: string, measured: string, floor: string, target: string] {
  const { label, value, unit, floor } = figure;
  const amount = (number: number): string => `${written(number)} ${unit}`.trim();
  return [label, amount(value), floor === undefined ? "" : amount(floor), targetOf(figure)];
}

export function lineFor(figure: Figure): string {
  const [label, measured, floor, target] = cellsOf(figure);
  return `  ${label.padEnd(60)} ${measured.padStart(15)}  ${(floor && `floor ${floor}`).padEnd(15)} ${target}`.trimEnd();
}

export function tableOf(figures: readonly Figure[]): string {
  const headings = ["Figure", "Mummer", "Floor", "Target"];
  const rows = figures.map(cellsOf);
  const widths = headings.map((heading, at) => Math.max(heading.length, ...rows.map((row) => row[at]?.length ?? 0)));
  const isUsed = (_: string, at: number): boolean => rows.some((row) => row[at]);
  return [headings, widths.map((width) => "-".repeat(width)), ...rows]
    .map((row) => row.map((cell, at) => cell.padEnd(widths[at] ?? 0)).filter(isUsed))
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");
}

/** Replaces the paragraph or table that follows `<!-- bench NAME -->`. */
export function recordText(name: string, text: string): void {
  const mark = `<!-- bench ${name} -->`;
  const blocks = readFileSync(PAGE, "utf8").trimEnd().split("\n\n");
  if (!blocks.includes(mark)) throw new Error(`docs/performance.md has no ${mark}`);
  writeFileSync(PAGE, `${blocks.with(blocks.indexOf(mark) + 1, text).join("\n\n")}\n`);
}

export function recordPicture({ file, svg }: Picture): void {
  writeFileSync(new URL(`images/${file}`, PAGE), svg);
}
