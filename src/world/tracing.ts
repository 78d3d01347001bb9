// Tells those who `trace` an object what it does.

import type { ActorId, Path } from "../protocol/ids.ts";
import { ENGINE, inBackground } from "../protocol/messages.ts";
import type { Table, Value } from "../protocol/values.ts";
import { Allowance } from "../runtime/allowance.ts";
import { luaValue } from "../text/lua-value.ts";
import { plain } from "../text/markup.ts";
import { mayDebug } from "./authority.ts";
import { cut, differences } from "./state-differences.ts";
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
  trace(of, () => differences("state", before, after, MOST_CHANGES));
}
