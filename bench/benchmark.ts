// What a benchmark is, and how its figures are printed.

export interface Figure {
  readonly label: string;
  readonly value: number;
  readonly unit: string;
  /** The range that it should lie in. */
  readonly target?: { readonly least?: number; readonly most: number };
}

export interface Benchmark {
  readonly name: string;
  readonly about: string;
  run(): AsyncIterable<Figure>;
}

export function meetsTarget({ value, target }: Figure): boolean {
  return !target || (value >= (target.least ?? 0) && value <= target.most);
}

export function lineFor(figure: Figure): string {
  const { label, value, unit, target } = figure;
  const measured = `  ${label.padEnd(64)} ${String(Number(value.toPrecision(3))).padStart(7)} ${unit}`;
  if (!target) return measured;
  const range = target.least === undefined ? `at most ${target.most}` : `${target.least} to ${target.most}`;
  return `${measured.padEnd(82)} target ${range}: ${meetsTarget(figure) ? "met" : "MISSED"}`;
}

export function percentile(samples: readonly number[], percent: number): number {
  return samples.toSorted((a, b) => a - b)[Math.ceil((samples.length * percent) / 100) - 1] ?? Number.NaN;
}
