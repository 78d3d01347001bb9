// Counts what an import leaves out.

const OMISSIONS = {
  spells: "spells on potions, pills, scrolls, wands and staves",
  affects: "affects of objects",
  programs: "mob programs",
  specials: "special procedures",
  socials: "socials",
  immortalHelps: "help entries for immortals",
  absentHelps: "help entries for commands, spells and skills that do not exist",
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

  private readonly named = new Map<Omission, Set<string>>();

  add(kind: Omission, count = 1): void {
    this.counts.set(kind, (this.counts.get(kind) ?? 0) + count);
  }

  /** Counts each, and remembers what it was called. */
  addNamed(kind: Omission, names: readonly string[]): void {
    this.add(kind, names.length);
    this.named.set(kind, new Set([...(this.named.get(kind) ?? []), ...names]));
  }

  note(kind: Omission, where: string, cause: string): void {
    this.add(kind);
    this.notes.push(`${where}: ${cause}`);
  }

  /** Each kind that was met, in words, with its count and any names. */
  totals(): { what: string; count: number; names: string[] }[] {
    return (Object.keys(OMISSIONS) as Omission[])
      .map((kind) => ({
        what: OMISSIONS[kind],
        count: this.counts.get(kind) ?? 0,
        names: [...(this.named.get(kind) ?? [])].sort(),
      }))
      .filter(({ count }) => count > 0);
  }
}
