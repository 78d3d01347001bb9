// What a restart loses by design, and the test gives back so that it can go on comparing: the beat of the tick, the
// rest of a tick that was being handed out, the attributes of things other than players, the list of recent errors,
// and the order in which a script's objects were made and an instance's players came in.

import { type ActorId, isPlayer } from "../../src/protocol/ids.ts";
import { ENGINE, inBackground } from "../../src/protocol/messages.ts";
import type { Value } from "../../src/protocol/values.ts";
import type { World } from "../../src/world/world.ts";

/** For each object that the latest tick is for, the tasks that have yet to start. Undefined until it has heard of it. */
export type Tick = Map<ActorId, readonly string[] | undefined>;

export interface GivenBack {
  readonly beat: { readonly count: number; readonly origin: number; readonly lastAt: number };
  readonly tick: Tick;
  /** The tick for which each task in `wait_ticks` waits, by its number. */
  readonly dueTicks: ReadonlyMap<number, number>;
  readonly orders: readonly (readonly [key: string, ids: readonly ActorId[]][])[];
  readonly reports: ReadonlyMap<string, unknown>;
  readonly attributes: readonly [ActorId, [string, Value][]][];
}

type Member = ActorId | { readonly id: ActorId };

function idOf(member: Member): ActorId {
  return typeof member === "string" ? member : member.id;
}

function orderedSets({ places, instances }: World): Map<string, Set<Member>>[] {
  return [Reflect.get(places.held, "byPath"), Reflect.get(instances, "occupants")];
}

export function setAside(world: World, tick: Tick, dueTicks: GivenBack["dueTicks"]): GivenBack {
  const { count, origin, lastAt } = world.ticker as unknown as GivenBack["beat"];
  const attributes = [...world.attributes].filter(([id]) => !isPlayer(id));
  return {
    beat: { count, origin, lastAt },
    tick: new Map(tick),
    dueTicks: new Map(dueTicks),
    orders: orderedSets(world).map((sets) => {
      const several: [string, ActorId[]][] = [];
      for (const [key, set] of sets) if (set.size > 1) several.push([key, [...set].map(idOf)]);
      return several;
    }),
    reports: new Map(Reflect.get(world.reports, "kept")),
    attributes: attributes.map(([id, byKey]) => [id, [...byKey]]),
  };
}

export function giveBack(world: World, { attributes, reports, orders }: GivenBack): void {
  for (const [at, sets] of orderedSets(world).entries()) {
    for (const [key, ids] of orders[at] ?? [])
      sets.set(key, new Set([...(sets.get(key) ?? [])].sort((a, b) => ids.indexOf(idOf(a)) - ids.indexOf(idOf(b)))));
  }
  Reflect.set(world.reports, "kept", new Map(reports));
  for (const [id, pairs] of attributes) world.attributes.set(id, new Map(pairs));
}

/** The engine goes by the time to tell how many ticks a task has yet to wait, and so may be out by one. */
export function onTheBeat({ dueTicks }: GivenBack, task: number, due: number): number {
  const first = dueTicks.get(task) ?? due;
  return Math.abs(first - due) <= 1 ? first : due;
}

export function finishTick({ router }: World, { beat, tick }: GivenBack): void {
  for (const id of tick.keys()) router.send(ENGINE, id, { type: "tick", tick: beat.count }, inBackground());
}
