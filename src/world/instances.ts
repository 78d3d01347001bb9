// The field sets that are running, and who is in each.

import { type ActorId, instanceKeyOf, isPlayer, type Path } from "../protocol/ids.ts";
import { ENGINE, inBackground } from "../protocol/messages.ts";
import { type Rename, renamed } from "../protocol/renaming.ts";
import { heapBytes } from "../runtime/heap.ts";
import type { Journal } from "../runtime/journal.ts";
import type { Quotas } from "../runtime/quotas.ts";
import type { Router } from "../runtime/router.ts";
import type { ScenarioValue } from "../scenario/tasks.ts";
import type { Places } from "./places.ts";

export type Phase = "preparing" | "running" | "closing";

export interface Instance {
  /** The field set's path and the instance's key, which its rooms' ids share. */
  readonly id: ActorId;
  phase: Phase;
  /** The scripts of which it has copies. The first is the way in. */
  readonly rooms: Path[];
  readonly exit: Path;
  /** When time runs out. */
  deadline: number | null;
  /** The party, until it has been taken in. */
  entering: readonly ActorId[];
  /** Those who have been taken in, and whose `on_leave` is yet to run. */
  members: ActorId[];
  readonly seed: number;
  values: readonly (readonly [string, ScenarioValue])[];
}

export class Instances {
  private readonly journal: Journal;
  private readonly places: Places;
  private readonly router: Router;
  private readonly quotas: Quotas;
  private readonly byKey = new Map<string, Instance>();
  /** Logged in or not. */
  private readonly occupants = new Map<string, Set<ActorId>>();
  private readonly whereIs = new Map<ActorId, string>();
  /** Set during `holdNews`. */
  private held: { left?: ActorId } | undefined;

  /** It must be made before the places are loaded. */
  constructor(journal: Journal, places: Places, router: Router, quotas: Quotas) {
    this.journal = journal;
    this.places = places;
    this.router = router;
    this.quotas = quotas;
    places.watch((id, elsewhere) => isPlayer(id) && this.track(id, elsewhere));
    journal.follow<Instance>("instances", (news) => {
      for (const { key, record, contested } of news) if (!contested) this.keep(key, record);
    });
  }

  async load(): Promise<void> {
    for (const [key, instance] of await this.journal.scan<Instance>("instances")) this.keep(key, instance);
  }

  all(): IterableIterator<Instance> {
    return this.byKey.values();
  }

  /** The instance that this is, or is a room of, or is inside. */
  around(id: ActorId | undefined): Instance | undefined {
    if (id === undefined || this.byKey.size === 0) return undefined;
    return this.byKey.get(instanceKeyOf(this.places.roomOf(id) ?? id) ?? "");
  }

  /** Call it after each change. Work that was left behind when the instance moved to another node changes nothing. */
  save(instance: Instance): void {
    if (this.router.hosts(instance.id)) this.add(instance);
  }

  add(instance: Instance): void {
    this.keep(keyOf(instance), instance);
    this.journal.put("instances", keyOf(instance), instance);
  }

  remove(instance: Instance): void {
    this.keep(keyOf(instance), undefined);
    this.journal.delete("instances", keyOf(instance));
  }

  rename(rename: Rename): void {
    for (const instance of [...this.all()]) {
      const after = renamed(instance, rename);
      if (after !== instance) this.add(after);
    }
  }

  /** Those whose place is inside it, logged in or not. */
  inside(instance: Instance): ActorId[] {
    return [...(this.occupants.get(keyOf(instance)) ?? [])];
  }

  /** Those in the game who are inside it or on their way in. */
  players(instance: Instance): ActorId[] {
    return [...new Set([...instance.entering, ...this.inside(instance)])].filter((id) => this.places.online.has(id));
  }

  /** Whether the player is inside an instance, or on the way into one. */
  isEngaged(player: ActorId): boolean {
    if (this.whereIs.has(player)) return true;
    for (const { entering } of this.byKey.values()) if (entering.includes(player)) return true;
    return false;
  }

  /** Whether a player may be moved to this room, as far as instances are concerned. */
  admits(player: ActorId, room: ActorId): boolean {
    const key = instanceKeyOf(room);
    if (key === undefined) return true;
    const instance = this.byKey.get(key);
    return instance?.phase === "running" && (this.whereIs.get(player) === key || instance.entering.includes(player));
  }

  /** Runs a change that moves one player. If they leave an instance it gives its id, and the caller must `recount`. */
  holdNews(change: () => void): ActorId | undefined {
    const held: { left?: ActorId } = {};
    this.held = held;
    try {
      change();
    } finally {
      this.held = undefined;
    }
    return held.left;
  }

  /** Tells an instance that someone has left it, or has logged in or out inside. */
  recount(id: ActorId, left: ActorId | undefined): void {
    this.router.send(ENGINE, id, { type: "recount", left }, inBackground());
  }

  private keep(key: string, instance: Instance | undefined): void {
    const old = this.byKey.get(key)?.id;
    const id = instance?.id ?? old;
    if (old && old !== id) this.quotas.set(this.quotas.ownerOf(old), "stored", `instance ${key}`, 0);
    if (instance) this.byKey.set(key, instance);
    else this.byKey.delete(key);
    if (id) this.quotas.set(this.quotas.ownerOf(id), "stored", `instance ${key}`, heapBytes(instance));
  }

  private track(player: ActorId, elsewhere: boolean): void {
    const before = this.whereIs.get(player);
    const now = instanceKeyOf(this.places.lastRoomOf(player) ?? "");
    if (before !== undefined && before !== now) {
      this.whereIs.delete(player);
      const others = this.occupants.get(before);
      if (others?.delete(player) && others.size === 0) this.occupants.delete(before);
    }
    if (now !== undefined) {
      this.whereIs.set(player, now);
      this.occupants.set(now, (this.occupants.get(now) ?? new Set<ActorId>()).add(player));
    }
    const instance = this.byKey.get(before ?? "");
    if (elsewhere || instance?.phase !== "running") return;
    if (before !== now && this.held) this.held.left = instance.id;
    else this.recount(instance.id, before === now ? undefined : player);
  }
}

export function keyOf({ id }: Instance): string {
  return id.slice(id.indexOf("#") + 1);
}

/** Where a path to a room leads from inside an instance, or from outside any. */
export function roomFrom(instance: Instance | undefined, room: Path | ActorId): ActorId {
  return instance?.rooms.includes(room) ? `${room}#${keyOf(instance)}` : room;
}

export function roomsOf(instance: Instance): ActorId[] {
  return instance.rooms.map((path) => roomFrom(instance, path));
}

export function secondsLeft({ deadline }: Instance, now: number): number | undefined {
  return deadline === null ? undefined : Math.max(0, Math.ceil((deadline - now) / 1000));
}

/** As a clock shows it: `9:05`. */
export function clockFace(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
