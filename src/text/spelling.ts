// Guesses which name a misspelt one was meant to be.

/** A name of this many letters may have two mistakes, and a shorter one only one. */
const LONG_NAME = 8;

/** The nearest of the known names, if any is near. Letter case and underscores do not count. */
export function likelyName(written: string, known: Iterable<string>): string | undefined {
  const bare = (name: string): string => name.toLowerCase().replaceAll("_", "");
  const word = bare(written);
  let likeliest: string | undefined;
  let fewest = word.length < 3 ? 1 : word.length < LONG_NAME ? 2 : 3;
  for (const name of known) {
    const other = bare(name);
    const mistakes = Math.abs(other.length - word.length) < fewest ? editDistance(word, other) : fewest;
    if (mistakes < fewest) [likeliest, fewest] = [name, mistakes];
  }
  return likeliest;
}

/** How many letters must be added, dropped, changed, or swapped with a neighbour. */
function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  const at = (i: number, j: number): number => rows[i]?.[j] ?? Number.POSITIVE_INFINITY;
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    rows.push(row);
    for (let j = 1; j <= b.length; j++) {
      const changed = at(i - 1, j - 1) + (a[i - 1] === b[j - 1] ? 0 : 1);
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? at(i - 2, j - 2) + 1 : changed;
      row.push(Math.min(changed, swapped, at(i - 1, j) + 1, at(i, j - 1) + 1));
    }
  }
  return at(a.length, b.length);
}
