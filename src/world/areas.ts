// The areas that have been granted to builders. Each is an owner of its own, whose name is its path.

import {
  type ActorId,
  accountOf,
  areaOf,
  homeOwnerOf,
  isPlayer,
  type Owner,
  type OwnerOf,
  type Path,
  WORLD,
  workbenchUser,
} from "../protocol/ids.ts";
import type { Journal } from "../runtime/journal.ts";

export const REWARDS = ["gold", "items", "xp"] as const;

export type Reward = (typeof REWARDS)[number];

export type Rewards = Readonly<Record<Reward, number>>;

/** What an area gave out on one day. */
export interface Spending extends Rewards {
  /** Counted in UTC from 1970. */
  readonly day: number;
  /** The rewards that it was refused, of which its builders have been told. */
  readonly refused: readonly Reward[];
}

export interface Area {
  readonly path: Path;
  /** The paths that it had before it was moved, oldest first. What is left under them is still its own. */
  readonly formerPaths: readonly Path[];
  /** The keys of their accounts. */
  readonly builders: readonly Owner[];
  /** The rooms outside it to which it may lead players. */
  readonly borders: readonly Path[];
  /** For each day. */
  readonly budget: Rewards;
  readonly spent?: Spending;
}

/** Hears that an area is about to be founded, moved or released, and gives what is to run once it has been. */
type Watcher = (before: Area | undefined, after: Area | undefined) => () => void;

const KEY = "area ";

export class Areas {
  private readonly journal: Journal;
  /** Former paths too. */
  private readonly byPath: Map<Path, Area>;
  private readonly watchers: Watcher[] = [];

  private constructor(journal: Journal, areas: readonly Area[]) {
    this.journal = journal;
    this.byPath = new Map(areas.flatMap((area) => foldersOf(area).map((path) => [path, area])));
  }

  static async open(journal: Journal): Promise<Areas> {
    const stored = await journal.scan<Area>("world", KEY);
    const areas = new Areas(
      journal,
      stored.map(([, area]) => area),
    );
    journal.follow<Area>("world", (news) => {
      for (const { key, record } of news) if (key.startsWith(KEY)) areas.keep(key.slice(KEY.length), record);
    });
    return areas;
  }

  readonly ownerOf: OwnerOf = (id) => {
    if (isPlayer(id)) return WORLD;
    const area = this.byPath.size > 0 ? this.byPath.get(areaOf(id)) : undefined;
    if (area) return area.path;
    // A builder's `eval` may still be running in an area that has gone back to the world.
    const user = id.startsWith("/@") ? undefined : workbenchUser(id);
    return user ? accountOf(user) : homeOwnerOf(id);
  };

  get(path: Path | Owner): Area | undefined {
    const area = this.byPath.get(path);
    return area?.path === path ? area : undefined;
  }

  all(): Area[] {
    return [...new Set(this.byPath.values())].sort((a, b) => a.path.localeCompare(b.path));
  }

  of(builder: Owner): Area[] {
    return this.all().filter(({ builders }) => builders.includes(builder));
  }

  /** The area that has this path, or once had it. */
  named(path: Path): Area | undefined {
    return this.byPath.get(path);
  }

  /** The name under which an owner's collections and keys on players are stored. It outlasts a move. */
  storedAs(owner: Owner): Owner {
    return this.byPath.get(owner)?.formerPaths[0] ?? owner;
  }

  /** Whose field of a player this is. `forest.seen` belongs to `/forest`. */
  ownerOfField(key: string): Owner {
    const dot = this.byPath.size > 0 ? key.indexOf(".") : -1;
    return (dot > 0 ? this.named(`/${key.slice(0, dot)}`)?.path : undefined) ?? WORLD;
  }

  watch(watcher: Watcher): void {
    this.watchers.push(watcher);
  }

  /** The table as it would be with this area in it. It is only for reading. */
  with(area: Area): Areas {
    return new Areas(this.journal, [...this.all(), area]);
  }

  /** Like every change here, it needs `journal.exclusive`. */
  put(area: Area): void {
    const first = area.formerPaths[0] ?? area.path;
    this.journal.put("world", KEY + first, area);
    this.keep(first, area);
  }

  /** What the folder holds is the world's from then on. */
  remove(path: Path): void {
    this.journal.delete("world", KEY + this.storedAs(path));
    this.keep(path, undefined);
  }

  /** For an account that is deleted, or is a builder no longer. */
  removeBuilder(builder: Owner): void {
    for (const area of this.of(builder))
      this.put({ ...area, builders: area.builders.filter((key) => key !== builder) });
  }

  private keep(path: Path, area: Area | undefined): void {
    const before = this.byPath.get(path);
    const afterwards = before?.path === area?.path ? [] : this.watchers.map((watcher) => watcher(before, area));
    if (area) for (const folder of foldersOf(area)) this.byPath.set(folder, area);
    else for (const folder of foldersOf(before)) this.byPath.delete(folder);
    for (const step of afterwards) step();
  }
}

export function foldersOf(area: Area | undefined): Path[] {
  return area ? [...area.formerPaths, area.path] : [];
}

export function isIn(folder: Path, idOrPath: ActorId | Path): boolean {
  return idOrPath.startsWith(`${folder}/`);
}
