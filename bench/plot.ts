// Draws lines against two axes that start at zero, as SVG.

import { range, written } from "./benchmark.ts";

export interface Plot {
  readonly across: string;
  readonly up: string;
  readonly xs: readonly number[];
  /** By name, with a value for each of `xs`. */
  readonly lines: Readonly<Record<string, readonly number[]>>;
}

const [LEFT, RIGHT, TOP, BOTTOM] = [60, 610, 40, 300];
const COLOURS = ["#b3261e", "#1a5fb4", "#666666"];
const MOST_STEPS = 6;

/** The least of 1, 2, 5, 10, 20 and so on that reaches `most` within a few steps. */
function stepFor(most: number): number {
  const power = 10 ** Math.floor(Math.log10(most / MOST_STEPS));
  return power * ([1, 2, 5].find((factor) => factor * power * MOST_STEPS >= most) ?? 10);
}

export function plot({ across, up, xs, lines }: Plot): string {
  const highest = Math.max(...Object.values(lines).flat());
  const step = stepFor(highest);
  const steps = Math.ceil(highest / step);
  const x = (value: number): number => Math.round(LEFT + ((RIGHT - LEFT) * value) / Math.max(...xs));
  const y = (value: number): number => Math.round(BOTTOM - ((BOTTOM - TOP) * value) / (step * steps));
  const parts = [
    `<title>${up}, against ${across.toLowerCase()}</title>`,
    '<rect width="640" height="350" fill="white"/>',
    ...range(steps + 1).flatMap((n) => [
      `<path d="M${LEFT} ${y(n * step)}H${RIGHT}" stroke="#dddddd"/>`,
      `<text x="${LEFT - 8}" y="${y(n * step) + 4}" text-anchor="end">${written(n * step)}</text>`,
    ]),
    ...xs.map((value) => `<text x="${x(value)}" y="${BOTTOM + 18}" text-anchor="middle">${written(value)}</text>`),
    `<text x="${(LEFT + RIGHT) / 2}" y="${BOTTOM + 40}" text-anchor="middle">${across}</text>`,
    `<text transform="translate(18 ${(TOP + BOTTOM) / 2}) rotate(-90)" text-anchor="middle">${up}</text>`,
    ...Object.entries(lines).flatMap(([name, values], n) => {
      const points = values.map((value, at) => [x(xs[at] ?? 0), y(value)]);
      return [
        `<polyline points="${points.join(" ")}" fill="none" stroke="${COLOURS[n]}" stroke-width="2"/>`,
        ...points.map(([cx, cy]) => `<circle cx="${cx}" cy="${cy}" r="3" fill="${COLOURS[n]}"/>`),
        `<text x="${LEFT + 150 * n}" y="22" fill="${COLOURS[n]}">● ${name}</text>`,
      ];
    }),
  ];
  const frame = 'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 350" font-family="sans-serif" font-size="13"';
  return `<svg ${frame}>\n${parts.map((part) => `  ${part}\n`).join("")}</svg>\n`;
}
