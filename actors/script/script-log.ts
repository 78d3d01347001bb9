// Writes a script with its waiting tasks as a log: one whole piece, and then pieces that hold only what has changed.

import type { SavedTable } from "../../src/lua/api.ts";
import { type HeldKey, VmLog, type VmPiece } from "../../src/lua/image.ts";
import type { Path } from "../../src/protocol/ids.ts";
import { currentName } from "../../src/sdk/chunks.ts";
import type { Program, ProgramParts } from "../../src/sdk/program.ts";
import { type SavedTask, saveTask } from "./saved-task.ts";
import type { Script } from "./script.ts";
import type { ScriptTask } from "./task.ts";

export interface Piece extends VmPiece {
  /** The latest move of scripts when it was written. Release 0.1.0 kept it only in the object's record. */
  readonly move?: number;
}

export interface SavedPlugin {
  readonly path: Path;
  readonly state: SavedTable;
  readonly stamp: number;
  readonly program: number;
}

/** What the log holds beside the VM, each under a key of its own. Programs have numbers, and -1 stands for none. */
export type Held =
  | readonly [kind: "script", state: SavedTable, newest: number, plugins: readonly SavedPlugin[]]
  /** Present if the VM was written in mid-turn. */
  | readonly [kind: "turn"]
  | readonly [kind: "program", number: number, parts: ProgramParts]
  | readonly [kind: "task", task: SavedTask, program: number]
  | readonly [kind: "lock", name: string, holder: number, depth: number]
  | readonly [kind: "waiter", name: string, task: number, ticket: number];

/** A script has one log at a time. */
export class ScriptLog {
  private readonly script: Script;
  private readonly log: VmLog;
  private readonly tasks = new Set<ScriptTask>();
  /** How many of the kept tasks run each program. */
  private readonly uses = new Map<Program, number>();
  private readonly programs = new Map<Program, { readonly number: number; revision: number }>();
  private programCount = 0;
  private tickets = 0;
  private newest: Program | undefined;
  private pluginRevision: number | undefined;

  constructor(script: Script) {
    this.script = script;
    this.log = new VmLog(script.vm, (chunk, compiledAs) => currentName(script.host.world, chunk, compiledAs));
    script.locks.watch({
      held: (name, { number }, depth) => this.hold(`lock ${name}`, () => ["lock", name, number, depth]),
      freed: (name) => this.log.release(`lock ${name}`),
      queued: ({ number }, name) => {
        const ticket = this.tickets++;
        this.hold(`waiter ${number}`, () => ["waiter", name, number, ticket]);
      },
      unqueued: ({ number }) => this.log.release(`waiter ${number}`),
    });
  }

  /** Whether the VM, or anything held with it, differs from what was last written. */
  get changed(): boolean {
    this.noticeChanges();
    return this.log.changed;
  }

  /** Has the next piece hold the task as it then is. Call it again whenever the task has run. */
  keep(task: ScriptTask): void {
    const { program } = task;
    if (!this.tasks.has(task)) this.uses.set(program, (this.uses.get(program) ?? 0) + 1);
    this.tasks.add(task);
    this.hold(task.number, () => ["task", saveTask(task, this.script), this.numberOf(program)]);
  }

  /** Forgets a task that has ended. It need not have been kept. */
  drop(task: ScriptTask): void {
    if (!this.tasks.delete(task)) return;
    const uses = (this.uses.get(task.program) ?? 1) - 1;
    if (uses > 0) this.uses.set(task.program, uses);
    else this.uses.delete(task.program);
    this.log.release(task.number);
  }

  /** Makes the next piece whole, as it must be if the earlier ones have been deleted. */
  restart(): void {
    this.log.restart();
  }

  /**
   * Leaves the script as it is. Throws a Refusal if it cannot be saved, which is a LogTooLong if even a whole piece would
   * pass `maxBytes`. After either, the next piece is whole.
   */
  write(maxBytes = Number.POSITIVE_INFINITY): Piece {
    const { host } = this.script;
    // What the VM holds must be named as of the move that the piece gives.
    host.followMoves();
    this.noticeChanges();
    const { whole, version, chunks, bytes, checksum } = this.log.write(maxBytes);
    return { whole, version, chunks, bytes, checksum, move: host.world.library.moves.latest };
  }

  private hold(key: HeldKey, read: () => Held): void {
    this.log.hold(key, read);
  }

  private numberOf(program: Program | undefined): number {
    return (program && this.programs.get(program)?.number) ?? -1;
  }

  private noticeChanges(): void {
    const { state, program: newest, loadedPlugins, midTurn } = this.script;
    if (midTurn) this.hold("turn", () => ["turn"]);
    else this.log.release("turn");
    const inUse = new Set([...this.uses.keys(), ...(loadedPlugins?.programs() ?? [])]);
    if (newest) inUse.add(newest);
    for (const program of inUse) this.noticeProgram(program);
    if (this.programs.size > inUse.size) this.dropProgramsBut(inUse);
    const pluginRevision = loadedPlugins?.revision ?? 0;
    if (newest === this.newest && pluginRevision === this.pluginRevision) return;
    this.newest = newest;
    this.pluginRevision = pluginRevision;
    this.hold("script", () => ["script", state, this.numberOf(newest), this.savedPlugins()]);
  }

  private noticeProgram(program: Program): void {
    const known = this.programs.get(program);
    if (known?.revision === program.revision) return;
    const number = known?.number ?? this.programCount++;
    this.programs.set(program, { number, revision: program.revision });
    this.hold(`program ${number}`, () => ["program", number, program.parts()]);
  }

  private dropProgramsBut(inUse: ReadonlySet<Program>): void {
    for (const [program, { number }] of this.programs) {
      if (inUse.has(program)) continue;
      this.programs.delete(program);
      this.log.release(`program ${number}`);
    }
    // The earlier pieces could not be read without the old code, which nothing else needs any more.
    this.restart();
  }

  private savedPlugins(): SavedPlugin[] {
    return Array.from(this.script.loadedPlugins?.entries() ?? [], ([path, { state, stamp, program }]) => {
      return { path, state, stamp, program: this.numberOf(program) };
    });
  }
}
