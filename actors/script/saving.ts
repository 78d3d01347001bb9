// Builds a script with its waiting tasks from the pieces of its log.

import type { Chunk, ChunkVersion, SavedTable } from "../../src/lua/api.ts";
import { FIRST_FORMAT_KEY, readImage } from "../../src/lua/image.ts";
import type { Path } from "../../src/protocol/ids.ts";
import { renamed } from "../../src/protocol/renaming.ts";
import type { Source } from "../../src/scripts/source.ts";
import { SDK } from "../../src/sdk/library.ts";
import { compiled, Program, type ProgramParts } from "../../src/sdk/program.ts";
import { resumeTask, type SavedTask } from "./saved-task.ts";
import { Script, type ScriptHost } from "./script.ts";
import type { Held, Piece, SavedPlugin } from "./script-log.ts";
import { resetState } from "./states.ts";
import type { ScriptTask } from "./task.ts";

/** What an image of release 0.1.0 held. A program's number was its place in `programs`. */
interface FirstFormat {
  readonly state: SavedTable;
  readonly programs: readonly ProgramParts[];
  readonly newest: number;
  readonly plugins: readonly SavedPlugin[];
  readonly tasks: readonly { task: SavedTask; program: number }[];
  readonly locks: readonly { name: string; holder: number; depth: number; queue: readonly number[] }[];
}

function heldIn(image: ReadonlyMap<unknown, unknown>): Held[] {
  const old = image.get(FIRST_FORMAT_KEY) as FirstFormat | undefined;
  if (!old) return [...image.values()] as Held[];
  return [
    ["script", old.state, old.newest, old.plugins],
    ...old.programs.map((parts, number): Held => ["program", number, parts]),
    ...old.tasks.map(({ task, program }): Held => ["task", task, program]),
    ...old.locks.map(({ name, holder, depth }): Held => ["lock", name, holder, depth]),
    ...old.locks.flatMap(({ name, queue }) => queue.map((task, ticket): Held => ["waiter", name, task, ticket])),
  ];
}

function ofKind<K extends Held[0]>(held: readonly Held[], kind: K): Extract<Held, { 0: K }>[] {
  return held.filter((item): item is Extract<Held, { 0: K }> => item[0] === kind);
}

/**
 * `sources` has the code that the pieces name, and `move` is the latest move of scripts when they were written. Gives
 * each task's result. Throws a Refusal, having started nothing.
 */
export function restoreScript(
  host: ScriptHost,
  pieces: readonly Piece[],
  sources: readonly Source[],
  move: number,
): { script: Script; endings: Map<ScriptTask, Promise<unknown>> } {
  const { world, id } = host;
  const { moves } = world.library;
  const sourceOf = ({ name, version }: ChunkVersion): Source | undefined => {
    const { path, shift } = moves.trace(name, move);
    const isIt = (source: Source | undefined): boolean => source?.path === path && source.version === version + shift;
    return [world.library.source(path), ...sources].find(isIt);
  };
  const rename = move === moves.latest ? undefined : moves.since(move);
  const chunkFor = (wanted: ChunkVersion): Chunk | undefined => {
    const source = sourceOf(wanted);
    return source && compiled(world, source);
  };
  let held: readonly Held[] = [];
  const script = new Script(host, (owner) => {
    const image = readImage(SDK, owner, pieces, chunkFor);
    held = heldIn(image.held);
    return { vm: image.vm, state: ofKind(held, "script")[0]?.[1] as SavedTable };
  });
  const options = { world, id, body: host, read: (path: Path) => world.library.source(path) };
  const programs = new Map<number, Program>();
  for (const [, number, parts] of ofKind(held, "program")) programs.set(number, Program.from(options, parts, sourceOf));
  for (const [, , newest, plugins] of ofKind(held, "script")) {
    script.program = programs.get(newest);
    for (const { path, state, stamp, program } of plugins)
      script.plugins.restore(path, { state, stamp, program: programs.get(program) });
  }
  const endings = new Map<ScriptTask, Promise<unknown>>();
  // Sleeps that ended meanwhile go on at once, so they must be taken in the order in which they ended.
  const dueOf = ({ wait }: SavedTask): number => (wait?.on === "clock" ? wait.due : 0);
  for (const [, task, number] of ofKind(held, "task").sort((a, b) => dueOf(a[1]) - dueOf(b[1]))) {
    const program = programs.get(number);
    if (program) endings.set(...resumeTask(script, program, rename ? renamed(task, rename) : task));
  }
  if (ofKind(held, "turn").length > 0) resetState(script);
  restoreLocks(script, held);
  if (rename) script.followMoves(rename);
  if (script.program) script.memory.countDeclared(script.program);
  script.vm.measure();
  script.memory.noteLoad(script.vm);
  return { script, endings };
}

function restoreLocks(script: Script, held: readonly Held[]): void {
  for (const [, name, holder, depth] of ofKind(held, "lock")) {
    const task = script.task(holder);
    for (let i = 0; task && i < depth; i++) script.locks.tryAcquire(name, task);
  }
  const waiters = ofKind(held, "waiter").sort((a, b) => a[3] - b[3]);
  for (const [, name, number] of waiters) script.task(number)?.awaitLock(name);
  const queued = new Set(waiters.map(([, , number]) => number));
  // These had been handed their lock, and had yet to hear of it.
  for (const task of script.tasks())
    if (task.awaited?.on === "lock" && !queued.has(task.number)) task.resumeAfter(Promise.resolve([]));
}
