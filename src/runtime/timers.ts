// Saved timers. One that falls due sends its actor a message, and stays due until the actor has dealt with it.

import { type ActorId, type Owner, WORLD } from "../protocol/ids.ts";
import { ENGINE, inBackground } from "../protocol/messages.ts";
import { type Rename, renamed } from "../protocol/renaming.ts";
import type { Value } from "../protocol/values.ts";
import type { Cancel, Clock } from "./clock.ts";
import { heapBytes } from "./heap.ts";
import type { Journal } from "./journal.ts";
import type { Quotas } from "./quotas.ts";
import type { Router } from "./router.ts";
import { atOwnExpense } from "./scheduler.ts";

export interface Timer {
  readonly actor: ActorId;
  readonly name: string;
  readonly due: number;
  /** Zero for one that fires once. */
  readonly everyMs: number;
  readonly args: readonly Value[];
}

interface Entry {
  readonly timer: Timer;
  /** Who was charged for it. */
  owner: Owner;
  /** Undefined once it is due. */
  disarm: Cancel | undefined;
}

/** In a cluster, the way to the timers of actors that other nodes run. It gives them as they were last committed. */
export interface FarTimers {
  isHere(actor: ActorId): boolean;
  of(actor: ActorId): Timer[];
  /** Those whose records hold any of these texts. */
  mentioning(texts: readonly string[]): Timer[];
}

interface TimersOptions {
  readonly journal: Journal;
  readonly clock: Clock;
  readonly router: Router;
  readonly quotas: Quotas;
  readonly far?: FarTimers | undefined;
}

export class Timers {
  private readonly options: TimersOptions;
  private readonly byActor = new Map<ActorId, Map<string, Entry>>();
  private muted = false;

  constructor(options: TimersOptions) {
    this.options = options;
    options.journal.follow<Timer>("timers", (news) => {
      for (const { key, record, contested } of news) {
        if (contested) continue;
        this.forget(...(JSON.parse(key) as [ActorId, string]));
        if (record && !this.isFar(record.actor)) this.arm(record);
      }
    });
  }

  /** A node has none until it is given zones. */
  async load(): Promise<void> {
    const { journal, far } = this.options;
    if (!far) for (const [, timer] of await journal.scan<Timer>("timers")) this.arm(timer);
  }

  /** For the timers of actors that have become this node's. */
  hold(stored: readonly Timer[]): void {
    for (const timer of this.amended(stored))
      if (!this.isFar(timer.actor) && !this.byActor.get(timer.actor)?.has(timer.name)) this.arm(timer);
  }

  /** Forgets the timers of those of these actors that have become another node's, and gives them. */
  letGo(actors: Iterable<ActorId> = this.byActor.keys()): Timer[] {
    const timers = [...actors].flatMap((actor) => (this.isFar(actor) ? this.armedOf(actor) : []));
    for (const { actor, name } of timers) this.forget(actor, name);
    return timers;
  }

  /** None rings until `adopt`. */
  mute(): void {
    this.muted = true;
  }

  /** Rings those that fell due before their actors were this node's. */
  adopt(isNew: (actor: ActorId) => boolean): void {
    this.muted = false;
    for (const actor of this.byActor.keys()) if (isNew(actor)) this.remind(actor);
  }

  of(actor: ActorId): Timer[] {
    const { far } = this.options;
    if (!far || !this.isFar(actor) || this.byActor.has(actor)) return this.armedOf(actor);
    return this.amended(far.of(actor), `[${JSON.stringify(actor)},`);
  }

  count(actor: ActorId): number {
    return this.byActor.get(actor)?.size ?? this.of(actor).length;
  }

  get(actor: ActorId, name: string): Timer | undefined {
    if (this.isFar(actor)) return this.of(actor).find((timer) => timer.name === name);
    return this.byActor.get(actor)?.get(name)?.timer;
  }

  /** The timer of that name, if its time has come. */
  due(actor: ActorId, name: string): Timer | undefined {
    const entry = this.byActor.get(actor)?.get(name);
    return entry?.disarm ? undefined : entry?.timer;
  }

  set(timer: Timer): void {
    this.forget(timer.actor, timer.name);
    if (!this.isFar(timer.actor)) this.arm(timer);
    this.save(timer, timer);
  }

  /** Sets one of the engine's own, which fires once. */
  after(ms: number, actor: ActorId, name: string): void {
    this.set({ actor, name, due: this.options.clock.now() + ms, everyMs: 0, args: [] });
  }

  cancel(actor: ActorId, name: string): void {
    if (this.forget(actor, name) || this.get(actor, name)) this.save({ actor, name }, undefined);
  }

  clear(actor: ActorId): void {
    for (const { name } of this.of(actor)) this.cancel(actor, name);
  }

  /** Call it once the places have been renamed. Other nodes' timers are renamed too if they hold any of the texts. */
  rename(rename: Rename, texts: readonly string[] | undefined): void {
    const stored = texts && this.options.far?.mentioning(texts);
    const held = [...this.byActor.keys()].flatMap((actor) => this.armedOf(actor));
    const far = stored ? this.amended(stored).filter(({ actor, name }) => !this.byActor.get(actor)?.has(name)) : [];
    for (const timer of [...held, ...far]) {
      const { actor, args } = renamed(timer, rename);
      // The name of a plugin's timer begins with the plugin's path, and that of one of the engine's may end in a path.
      const name = timer.name.replace(timer.name.startsWith("@") ? /\/.*/ : /^\/\S+/, rename);
      if (actor === timer.actor && args === timer.args && name === timer.name) continue;
      this.forget(timer.actor, timer.name);
      this.save(timer, undefined);
      this.set({ ...timer, actor, name, args });
    }
  }

  /** Call it in the step that saves what the firing did. Firings that were missed are not made up. */
  fired(timer: Timer): void {
    if (this.byActor.get(timer.actor)?.get(timer.name)?.timer !== timer) return;
    if (timer.everyMs === 0) {
      this.cancel(timer.actor, timer.name);
      return;
    }
    const periods = Math.max(1, Math.floor((this.options.clock.now() - timer.due) / timer.everyMs) + 1);
    this.set({ ...timer, due: timer.due + periods * timer.everyMs });
  }

  /** Tells the actor again of each timer that fell due while its script could not run. */
  remind(actor: ActorId): void {
    for (const { timer, disarm } of this.byActor.get(actor)?.values() ?? []) if (!disarm) this.ring(timer);
  }

  stop(): void {
    for (const entries of this.byActor.values()) for (const entry of entries.values()) entry.disarm?.();
  }

  /** Charges the timers of these actors to the owner that they now have. */
  recount(which: (actor: ActorId) => boolean): void {
    for (const [actor, entries] of this.byActor) {
      for (const entry of which(actor) ? entries.values() : []) {
        this.charge(entry, -1);
        entry.owner = this.options.quotas.ownerOf(actor);
        this.charge(entry, 1);
      }
    }
  }

  private isFar(actor: ActorId): boolean {
    return this.options.far?.isHere(actor) === false;
  }

  private armedOf(actor: ActorId): Timer[] {
    return [...(this.byActor.get(actor)?.values() ?? [])].map((entry) => entry.timer);
  }

  /** Stored timers, as this node's uncommitted changes under that prefix would leave them. */
  private amended(stored: readonly Timer[], prefix = ""): Timer[] {
    const changed = this.options.journal.unsaved<Timer>("timers", prefix);
    const unchanged = stored.filter(({ actor, name }) => !changed.has(keyOf(actor, name)));
    return unchanged.concat([...changed.values()].flatMap((timer) => timer ?? []));
  }

  private save({ actor, name }: Pick<Timer, "actor" | "name">, timer: Timer | undefined): void {
    const { journal } = this.options;
    const key = keyOf(actor, name);
    if (timer) journal.put("timers", key, timer);
    else journal.delete("timers", key);
    if (this.isFar(actor)) journal.publish("timers", key);
  }

  private arm(timer: Timer): void {
    const { clock } = this.options;
    const entry: Entry = {
      timer,
      owner: this.options.quotas.ownerOf(timer.actor),
      disarm: clock.after(timer.due - clock.now(), () => {
        entry.disarm = undefined;
        this.ring(timer);
      }),
    };
    this.byActor.set(timer.actor, (this.byActor.get(timer.actor) ?? new Map()).set(timer.name, entry));
    this.charge(entry, 1);
  }

  private charge({ timer, owner }: Entry, sign: 1 | -1): void {
    const { quotas } = this.options;
    quotas.add(owner, "timers", sign);
    if (owner !== WORLD) quotas.add(owner, "stored", sign * timerBytes(timer));
  }

  private ring({ actor, name }: Timer): void {
    const { router } = this.options;
    if (!this.muted && router.hosts(actor))
      router.send(
        ENGINE,
        actor,
        { type: "timer", name },
        atOwnExpense(inBackground(), this.options.quotas.ownerOf(actor)),
      );
  }

  private forget(actor: ActorId, name: string): boolean {
    const entries = this.byActor.get(actor);
    const entry = entries?.get(name);
    if (!entries || !entry) return false;
    entry.disarm?.();
    entries.delete(name);
    if (entries.size === 0) this.byActor.delete(actor);
    this.charge(entry, -1);
    return true;
  }
}

/** What a builder is charged for it as saved data. */
export function timerBytes({ name, args }: Pick<Timer, "name" | "args">): number {
  return heapBytes([name, args]);
}

function keyOf(actor: ActorId, name: string): string {
  return JSON.stringify([actor, name]);
}
