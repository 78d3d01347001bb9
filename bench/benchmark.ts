// What a benchmark is, and what it gives.

export interface Figure {
  readonly label: string;
  readonly value: number;
  readonly unit: string;
  /** The range that it should lie in. */
  readonly target?: { readonly least?: number; readonly most?: number };
  /** The same, of the bare socket server. */
  readonly floor?: number;
}

/** For `docs/images`. */
export interface Picture {
  readonly file: string;
  readonly svg: string;
}

export interface Benchmark {
  readonly name: string;
  readonly about: string;
  run(): AsyncIterable<Figure | Picture>;
}

/** What "about ten times as much" allows. */
export const ABOUT_TENFOLD = { most: 12 };

export function meetsTarget({ value, target }: Figure): boolean {
  return !target || (value >= (target.least ?? 0) && value <= (target.most ?? Number.POSITIVE_INFINITY));
}

export function percentile(samples: readonly number[], percent: number): number {
  return samples.toSorted((a, b) => a - b)[Math.ceil((samples.length * percent) / 100) - 1] ?? Number.NaN;
}

export function range(length: number): number[] {
  return Array.from({ length }, (_, n) => n);
}

export function written(number: number): string {
  return number.toLocaleString("en", Number.isInteger(number) ? {} : { maximumSignificantDigits: 3 });
}
