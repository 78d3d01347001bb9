// The usual directions. An exit may also have any other one-word name.

const PAIRS = [
  ["north", "n", "south", "s"],
  ["east", "e", "west", "w"],
  ["northeast", "ne", "southwest", "sw"],
  ["northwest", "nw", "southeast", "se"],
  ["up", "u", "down", "d"],
  ["in", "in", "out", "out"],
] as const;

const FULL_NAMES = new Map<string, string>(
  PAIRS.flatMap(([one, oneShort, other, otherShort]) => [
    [one, one],
    [oneShort, one],
    [other, other],
    [otherShort, other],
  ]),
);

const OPPOSITES = new Map<string, string>(
  PAIRS.flatMap(([one, , other]) => [
    [one, other],
    [other, one],
  ]),
);

export const DIRECTIONS: readonly string[] = [...OPPOSITES.keys()];

/** `N` and `north` are both `north`; any other name is only put in lower case. */
export function directionNamed(word: string): string {
  const name = word.trim().toLowerCase();
  return FULL_NAMES.get(name) ?? name;
}

export function opposite(direction: string): string | undefined {
  return OPPOSITES.get(direction);
}

export function leavingBy(direction: string | undefined): string {
  if (direction === undefined) return "leaves";
  if (direction === "in" || direction === "out") return `goes ${direction}`;
  return OPPOSITES.has(direction) ? `leaves ${direction}` : `leaves by the ${direction}`;
}

export function arrivingFrom(direction: string | undefined): string {
  const from = direction && OPPOSITES.get(direction);
  if (from === "up") return "arrives from above";
  if (from === "down") return "arrives from below";
  return !from || from === "in" || from === "out" ? "arrives" : `arrives from the ${from}`;
}

export function shortNameOf(direction: string): string {
  return [...FULL_NAMES].findLast(([, full]) => full === direction)?.[0] ?? direction;
}
