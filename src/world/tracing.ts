// Tells those who `trace` an object what it does.

import type { ActorId, Path } from "../protocol/ids.ts";
import { ENGINE, inBackground } from "../protocol/messages.ts";
import { entriesOf, isTable, type Table, type Value } from "../protocol/values.ts";
import { Allowance } from "../runtime/allowance.ts";
import { luaValue } from "../text/lua-value.ts";
import { plain } from "../text/markup.ts";
import { mayDebug } from "./authority.ts";
import type { World } from "./world.ts";

/** An object, or a plugin that runs in it. */
export interface Traced {
  readonly world: World;
  readonly id: ActorId;
  readonly plugin: Path | undefined;
}

const LONGEST_LINE = 300;
/** What a line costs besides its text. */
const LINE_BYTES = 100;
const MOST_CHANGES = 20;
/** How long a trace that has passed its rate shows nothing. */
const SILENCE_MS = 5000;
const FLOODED = "too much is happening, so some of it is left out (limits.log_bytes_per_second)";

interface Meter {
  readonly allowance: Allowance;
  silentUntil: number;
}

const meters = new WeakMap<World, Map<ActorId, Meter>>();

export function isTraced({ logins }: World, id: ActorId): boolean {
  return [...logins.debuggers.values()].some(({ traced }) => traced.includes(id));
}

/** Copied, since a slice of a string would keep the whole of it in memory. */
export function cut(text: string, length: number): string {
  return text.length > length ? `${Buffer.from(text.slice(0, length))}...` : text;
}

/** `describe` runs only if someone will read the lines. */
export function trace({ world, id, plugin }: Traced, describe: () => readonly string[]): void {
  let lines: readonly string[] | undefined;
  for (const [player, { traced }] of world.logins.debuggers) {
    if (!traced.includes(id) || !mayDebug(world, player, id) || !mayDebug(world, player, plugin ?? id)) continue;
    const byPlayer = meters.get(world) ?? new Map<ActorId, Meter>();
    const meter = byPlayer.get(player) ?? { allowance: new Allowance(), silentUntil: 0 };
    meters.set(world, byPlayer.set(player, meter));
    const now = world.clock.now();
    if (now < meter.silentUntil) continue;
    lines ??= describe().map((line) => cut(line, LONGEST_LINE));
    if (lines.length === 0) return;
    const bytes = lines.reduce((sum, { length }) => sum + LINE_BYTES + length, 0);
    const fits = meter.allowance.spend(bytes, world.limits.log_bytes_per_second, now);
    if (!fits) meter.silentUntil = now + SILENCE_MS;
    const heading = `#d[trace ${plain(plugin ? `${id} ${plugin}` : id)}]#k`;
    const text = (fits ? lines : [FLOODED]).map((line) => `${heading} ${plain(line)}`).join("\n");
    world.router.send(ENGINE, player, { type: "hear", text }, inBackground());
  }
}

export function traceCall(by: Traced, verb: string, to: ActorId, name: string, args: readonly Value[]): void {
  if (by.world.logins.debuggers.size > 0) trace(by, () => [`${verb} ${to} ${name}(${args.map(luaValue).join(", ")})`]);
}

export function traceState(of: Traced, before: Table, after: Table): void {
  trace(of, () => stateChanges(before, after));
}

/** Such as `state.bells[2]: nil -> "tenor"`. */
function stateChanges(before: Table, after: Table): string[] {
  const lines: string[] = [];
  for (const line of changesIn("state", before, after)) {
    if (lines.length === MOST_CHANGES) return [...lines, "... and more of state"];
    lines.push(line);
  }
  return lines;
}

function* changesIn(name: string, before: Value, after: Value): Iterable<string> {
  if (isTable(before) && isTable(after)) {
    const [old, fresh] = [byKey(before), byKey(after)];
    for (const key of new Set([...old.keys(), ...fresh.keys()]))
      yield* changesIn(name + key, old.get(key) ?? null, fresh.get(key) ?? null);
  } else if (before !== after) {
    const [was, is] = [luaValue(before), luaValue(after)];
    if (was !== is) yield `${name}: ${cut(was, LONGEST_LINE / 3)} -> ${is}`;
  }
}

function byKey(table: Table): Map<string, Value> {
  const shown = (key: Value): string =>
    typeof key === "string" && /^[a-z_]\w*$/i.test(key) ? `.${key}` : `[${luaValue(key)}]`;
  return new Map(entriesOf(table).map(([key, value]) => [shown(key), value]));
}
