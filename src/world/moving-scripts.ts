// Moves scripts to other paths with all that is made from them, in one commit, while their actors stand still.

import { overLimit, Refusal } from "../protocol/errors.ts";
import {
  type ActorId,
  areaOf,
  isArea,
  isPath,
  isStd,
  type Owner,
  type OwnerOf,
  type Path,
  scriptKind,
  WORLD,
} from "../protocol/ids.ts";
import { ENGINE, inBackground } from "../protocol/messages.ts";
import { byPath, isWithin, type Moves, type Rename } from "../protocol/renaming.ts";
import type { Fault } from "../scripts/source.ts";
import { notAPath } from "../scripts/source.ts";
import { storedSize } from "../scripts/versions.ts";
import { demand, denyEdit } from "./authority.ts";
import { ignoreCallFailure } from "./hooks.ts";
import { areasAmong, checkAreaMoves, moveAreas } from "./moving-areas.ts";
import { overseers } from "./nodes.ts";
import { readObjects, rekey } from "./rekeying.ts";
import { destroy } from "./things.ts";
import type { World } from "./world.ts";

export interface MoveOptions {
  /** With whose authority the mover acts on each path. By default the world's. */
  readonly by?: OwnerOf;
  /** The granted areas that go with their scripts. */
  readonly areas?: Moves;
  /** The player whose command this is. */
  readonly mover?: ActorId;
  /** Runs while the actors stand still, and gives more to be done in the move's own commit. */
  readonly along?: () => Promise<() => void>;
}

/** Longer than actors take to come to rest. */
const STANDSTILL_MS = 30_000;

let attempts = 0;

/** Where the script at `from`, and each in the folder of that name, would go. */
export function movesOf({ library }: World, from: Path, to: Path): Moves {
  const paths = [...library.paths()].filter((path) => isWithin(path, from));
  return new Map(paths.map((path) => [path, to + path.slice(from.length)]));
}

/** Gives the scripts that no longer load. Throws a Refusal, and then nothing has moved. */
export async function moveScripts(world: World, moves: Moves, options: MoveOptions = {}): Promise<readonly Fault[]> {
  const { library, router, nodes } = world;
  const { areas = new Map(), along } = options;
  if (moves.size === 0) return [];
  checkMoves(world, moves, options);
  const rename = byPath((path) => moves.get(path));
  const folders = [...new Set([...moves.keys()].map((path) => areaOf(path) || path))];
  const attempt = { node: nodes.id, number: ++attempts };
  const asked = overseers(nodes);
  const askAll = (message: Parameters<typeof router.ask>[2]): Promise<unknown>[] =>
    asked.map((id) => router.ask(ENGINE, id, message, inBackground(), { deadlineMs: STANDSTILL_MS }));
  try {
    await Promise.all(askAll({ type: "hold_input", attempt, paths: [...moves].flat(), mover: options.mover }));
    await Promise.all(askAll({ type: "stand_still", attempt }));
    await library.move(moves, async () => {
      const [refile, more] = [await readObjects(world, rename, folders), await along?.()];
      return {
        check(): void {
          if (overseers(nodes).join() !== asked.join()) throw new Refusal("A node has just joined or left. Try again.");
          checkMoves(world, moves, options);
        },
        begin: () => moveAreas(world, moves, areas),
        carryOut(): void {
          clearWay(world, rename, folders);
          world.ledger.markMove(library.moves.latest);
          refile();
          rekey(world, rename, folders);
          more?.();
        },
      };
    });
  } finally {
    await Promise.all(askAll({ type: "go_on", attempt }).map((reply) => reply.catch(ignoreCallFailure)));
  }
  return library.recheck([...moves.values()]);
}

/** Throws a Refusal if the move may not be made. */
export function checkMoves(world: World, moves: Moves, { by = () => WORLD, areas = new Map() }: MoveOptions): void {
  const { library, limits, ownerOf } = world;
  checkAreaMoves(world, areas);
  for (const [from, to] of moves) {
    if (isStd(from) || isStd(to))
      throw new Refusal("Nothing can be moved into or out of /std, which upgrades replace.");
    if (!isPath(to)) throw new Refusal(`${notAPath(to)}.`);
    // A whole area may go back to a former path, under which nothing else is written.
    if (!areas.has(ownerOf(from))) demand(denyEdit(world, by(from), from) ?? denyEdit(world, by(to), to));
    if (by(from) !== WORLD && isArea(ownerOf(from)) && ownerOf(to) !== ownerOf(from))
      throw new Refusal(`denied: only a wizard can move a script out of ${ownerOf(from)}`);
    if (library.source(from) && library.source(to)) throw new Refusal(`There is already a script at ${to}.`);
    if (!library.source(from) && !library.source(to)) throw new Refusal(`There is no script at ${from}.`);
    const [kind, newKind] = [scriptKind(from), scriptKind(to)];
    if (kind !== newKind || (kind === "data" && from.slice(-4) !== to.slice(-4)))
      throw new Refusal(
        `A script cannot change its kind: ${from} is ${kindText(from)}, and ${to} would be ${kindText(to)}.`,
      );
    if (by(from) !== WORLD && library.moves.timesMoved(from) >= limits.builder_moves)
      throw overLimit(`${from} has been moved too often`, "builder_moves", limits.builder_moves);
  }
  if ([...moves.keys()].some((from) => by(from) !== WORLD)) checkRoom(world, moves);
}

function kindText(path: Path): string {
  const texts = {
    room: "a room",
    npc: "an NPC",
    item: "an item",
    fieldset: "a field set",
    plugin: "a plugin",
    lib: "a library",
  };
  const kind = scriptKind(path);
  return kind === "data" ? `a ${path.slice(path.lastIndexOf("."))} file` : texts[kind];
}

/** A builder pays for the note that is left at each old path, and may not overfill a new owner's quotas. */
function checkRoom(world: World, moves: Moves): void {
  const { library, limits, places, quotas, timers } = world;
  const more = new Map<Owner, { history: number; objects: number; stored: number; timers: number }>();
  for (const [from, to] of moves) {
    const owner = world.ownerOf(to);
    const sum = more.get(owner) ?? { history: 0, objects: 0, stored: 0, timers: 0 };
    more.set(owner, sum);
    sum.history += storedSize("");
    if (owner === world.ownerOf(from)) continue;
    sum.history += library.historyBytesOf(from);
    for (const { id, storedBytes } of places.instancesOf(from)) {
      sum.objects++;
      sum.stored += storedBytes;
      sum.timers += timers.count(id);
    }
  }
  for (const [owner, sum] of more) {
    if (library.historyBytes(owner) + sum.history > limits.builder_script_bytes)
      throw overLimit("too much script history for one owner", "builder_script_bytes", limits.builder_script_bytes);
    for (const holding of ["objects", "stored", "timers"] as const) quotas.check(owner, holding, sum[holding]);
  }
}

/** A room may take the place of another. It brings its own stock, so the other's goes, and all else there stays. */
function clearWay(world: World, rename: Rename, folders: readonly string[]): void {
  const { places, timers } = world;
  const newIds = [...places.all(folders)].flatMap(({ id }) => (rename(id) === id ? [] : [rename(id)]));
  places.prefetch(newIds);
  for (const replaced of newIds) {
    if (!places.get(replaced)) continue;
    timers.clear(replaced);
    for (const { id: inner, keeper } of [...places.contents(replaced)])
      if (keeper === replaced) destroy({ world, id: ENGINE, cause: inBackground() }, inner);
  }
}

/** Carries out `[moved]`, where there is still something at an old path. A failure is reported, and loses nothing. */
export async function followMovedFiles(world: World): Promise<void> {
  const { library, places, reports } = world;
  const isDue = ([from, to]: [Path, Path]): boolean =>
    library.source(from) !== undefined || (places.instancesOf(from).size > 0 && library.source(to) !== undefined);
  try {
    const moves = new Map([...library.declaredMoves].filter(isDue));
    const isUsed = ([folder]: [Path, Path]): boolean => [...moves.keys()].some((path) => isWithin(path, folder));
    const areas = areasAmong(world, new Map([...world.settings.moved].filter(isUsed)));
    const broke = await moveScripts(world, moves, { areas });
    for (const { message } of broke) reports.notice(message);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    reports.notice(`[moved] in mummer.toml has not been carried out. ${error.message}`);
  }
}
