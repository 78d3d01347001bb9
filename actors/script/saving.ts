// A script with its waiting tasks, as an image of its VM and back.

import type { Chunk, ChunkVersion, SavedTable } from "../../src/lua/api.ts";
import { readImage, type VmImage, writeImage } from "../../src/lua/image.ts";
import type { Path } from "../../src/protocol/ids.ts";
import { renamed } from "../../src/protocol/renaming.ts";
import type { Source } from "../../src/scripts/source.ts";
import { SDK } from "../../src/sdk/library.ts";
import { compiled, Program, type ProgramParts } from "../../src/sdk/program.ts";
import type { LockRecord } from "./locks.ts";
import { resumeTask, type SavedTask, saveTask } from "./saved-task.ts";
import { Script, type ScriptHost } from "./script.ts";
import type { ScriptTask } from "./task.ts";

/** Programs are named by their place in `programs`, and are -1 where there is none. */
interface ImageContents {
  readonly state: SavedTable;
  readonly programs: readonly ProgramParts[];
  readonly newest: number;
  readonly plugins: readonly { path: Path; state: SavedTable; stamp: number; program: number }[];
  readonly tasks: readonly { task: SavedTask; program: number }[];
  readonly locks: readonly LockRecord<number>[];
}

/** Leaves the script as it is. Throws a Refusal if it cannot be saved. */
export function saveScript(script: Script, tasks: readonly ScriptTask[]): VmImage {
  const plugins = [...script.plugins.entries()];
  const all = [script.program, ...script.plugins.programs(), ...tasks.map(({ program }) => program)];
  const programs = [...new Set(all)].filter((program) => program !== undefined);
  const placeOf = (program: Program | undefined): number => (program ? programs.indexOf(program) : -1);
  const held: ImageContents = {
    state: script.state,
    programs: programs.map((program) => program.parts()),
    newest: placeOf(script.program),
    plugins: plugins.map(([path, { state, stamp, program }]) => ({ path, state, stamp, program: placeOf(program) })),
    tasks: tasks.map((task) => ({ task: saveTask(task), program: placeOf(task.program) })),
    locks: script.locks.records(({ number }) => number),
  };
  return writeImage(script.vm, held);
}

/**
 * `sources` has the code that the image names, and `move` is the latest move of scripts when it was made. Gives each
 * task's result. Throws a Refusal, having started nothing.
 */
export function restoreScript(
  host: ScriptHost,
  image: VmImage,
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
  let held!: ImageContents;
  const script = new Script(host, (owner) => {
    const read = readImage(SDK, owner, image, chunkFor);
    held = read.held as ImageContents;
    return { vm: read.vm, state: held.state };
  });
  const read = (path: Path): Source | undefined => world.library.source(path);
  const programs = held.programs.map((parts) => Program.from({ world, id, body: host, read }, parts, sourceOf));
  script.program = programs[held.newest];
  for (const { path, state, stamp, program } of held.plugins) {
    script.plugins.restore(path, { state, stamp, program: programs[program] });
  }
  const endings = new Map<ScriptTask, Promise<unknown>>();
  // Sleeps that ended meanwhile go on at once, so they must be taken in the order in which they ended.
  const dueOf = ({ wait }: SavedTask): number => (wait?.on === "clock" ? wait.due : 0);
  for (const { task, program } of held.tasks.toSorted((a, b) => dueOf(a.task) - dueOf(b.task))) {
    const itsProgram = programs[program];
    if (itsProgram) endings.set(...resumeTask(script, itsProgram, rename ? renamed(task, rename) : task));
  }
  for (const { name, holder, depth } of held.locks) {
    const task = script.task(holder);
    for (let i = 0; task && i < depth; i++) script.locks.tryAcquire(name, task);
  }
  for (const { name, queue } of held.locks) for (const number of queue) script.task(number)?.awaitLock(name);
  if (rename) script.followMoves(rename);
  if (script.program) script.memory.countDeclared(script.program);
  script.vm.measure();
  script.memory.noteLoad(script.vm);
  return { script, endings };
}
