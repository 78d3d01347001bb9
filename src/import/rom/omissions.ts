// Counts what an import leaves out.

const OMISSIONS = {
  spells: "spells on potions, pills, scrolls, wands and staves",
  affects: "affects of objects",
  programs: "mob programs",
  specials: "special procedures",
  socials: "socials",
  immortalHelps: "help entries for immortals",
  shuffles: "resets that shuffle a room's exits",
  restrictions: "restrictions on who may enter a room",
  petShops: "pet shops",
  blindExits: "exits that lead nowhere",
  exits: "exits to rooms that were not imported",
  keys: "keys that were not imported",
  resets: "resets that cannot be carried out",
  shops: "shops whose keepers were not imported",
} as const;

type Omission = keyof typeof OMISSIONS;

export class Omissions {
  private readonly counts = new Map<Omission, number>();
  /** For those that may be mistakes in the data: `file:line: cause`. */
  readonly notes: string[] = [];

  add(kind: Omission, count = 1): void {
    this.counts.set(kind, (this.counts.get(kind) ?? 0) + count);
  }

  note(kind: Omission, where: string, cause: string): void {
    this.add(kind);
    this.notes.push(`${where}: ${cause}`);
  }

  /** Each kind that was met, in words, with its count. */
  totals(): [string, number][] {
    return (Object.keys(OMISSIONS) as Omission[])
      .map((kind): [string, number] => [OMISSIONS[kind], this.counts.get(kind) ?? 0])
      .filter(([, count]) => count > 0);
  }
}
