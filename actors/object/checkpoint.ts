// Keeps what one object has under way in the store: its waiting tasks, and a player's conversation. It writes as a commit
// is cut, so work that begins and ends between two commits costs nothing.

import { randomUUID } from "node:crypto";
import { LogTooLong } from "../../src/lua/image.ts";
import { overLimit, Refusal } from "../../src/protocol/errors.ts";
import { WORLD } from "../../src/protocol/ids.ts";
import type { SavedPlayer } from "../../src/protocol/saved-player.ts";
import type { Script, TaskKeeper } from "../script/script.ts";
import { ScriptLog } from "../script/script-log.ts";
import type { ScriptTask } from "../script/task.ts";
import type { ObjectRecord } from "./record.ts";
import type { InWorld } from "./roles.ts";
import { type Resumption, type SavedTasks, TASKS_FORMAT } from "./saved-tasks.ts";
import { StoredPieces } from "./stored-pieces.ts";

export interface Checkpointed extends InWorld {
  readonly record: ObjectRecord;
  readonly lifeCycle: {
    /** The script whose tasks are to outlast a restart. */
    readonly lastingScript: Script | undefined;
    readonly stamp: number;
    readonly hasFailedToLoad: boolean;
    readonly libraryStamp: number;
    readonly gone: SavedTasks["gone"];
  };
  savedPlayer(): SavedPlayer | null;
}

/** A builder's VM of this size is written on its builder's time, since a cut would hold everyone up. */
const LARGE_VM_BYTES = 128 * 1024;

/**
 * A commit waits this long for a turn of the world's, which may only have met a pause of the whole process, but not once
 * the turn has had this many slices. A builder could use such a wait to hold everyone up.
 */
const WORLD_HOLD = { ms: 400, slices: 10 };

/** A builder's turn that spawns more tasks has them written as it goes, since all at once would hold everyone up. */
const TASKS_AT_A_TIME = 50;

/** A task that waits only for the engine, and is younger than this, is about to finish. */
const BRIEF_MS = 1000;

const NO_TASKS = { script: null, lost: undefined };

export class Checkpoint implements TaskKeeper {
  /** Why the tasks that are waiting cannot be saved. They go on for as long as the server does. */
  failure: Refusal | undefined;
  private readonly object: Checkpointed;
  private isGathering = false;
  private readonly pieces: StoredPieces;
  private script: Script | undefined;
  private log: ScriptLog | undefined;
  private readonly tasks = new Set<ScriptTask>();
  /** The tasks that the log has yet to hear of, or that have run since. */
  private readonly changedTasks = new Set<ScriptTask>();
  /** Those of them that a staged piece holds, though the turn that spawned them may yet be undone. */
  private stagedTasks: Set<ScriptTask> | undefined;
  /** The record as it was last put. */
  private head: SavedTasks | undefined;
  /** What the pieces hold, or why they do not. Tasks that come and go change it only once the VM has been saved. */
  private logged: Pick<SavedTasks, "script" | "lost"> = NO_TASKS;
  private tries = 0;
  private scriptChanged = false;
  private playerChanged = false;
  private savesAtCut = false;
  /** A turn has been too long for a commit to wait for, or a builder's has made one wait. It is saved before each. */
  private isSlow = false;
  private release: (() => void) | undefined;
  /** The VM is saved though it may have no tasks. */
  private keepsVm = false;
  private closed = false;

  constructor(object: Checkpointed, restored?: Resumption) {
    this.object = object;
    this.pieces = restored?.stored ?? new StoredPieces(object.world.journal);
    this.head = restored?.head;
    this.tries = restored?.head.tries ?? 0;
  }

  /** For tasks that are in the store as they are. */
  restored(script: Script): void {
    this.script = script;
    this.logged = { script: this.head?.script ?? null };
    for (const task of script.tasks()) {
      this.tasks.add(task);
      this.changedTasks.add(task);
    }
    // A clean stop saves a wait for ticks as standing still, and they now go on.
    const awaitsTicks = [...this.tasks].some(({ lastWait }) => lastWait?.on === "ticker");
    this.scriptChanged = this.head?.format !== TASKS_FORMAT || awaitsTicks;
    this.charge(this.pieces.bytes);
  }

  /** The task has come to a wait, or has been spawned. */
  keep(task: ScriptTask, script: Script): void {
    if (script !== this.script) {
      if (script !== this.object.lifeCycle.lastingScript) return;
      this.turnTo(script);
    }
    this.tasks.add(task);
    this.changedTasks.add(task);
    this.stagedTasks?.delete(task);
    if (script.midTurn) return;
    this.noteScript();
    if (script.untrusted && !this.isGathering && (task.waitsLong || script.vm.memory > LARGE_VM_BYTES)) this.save();
  }

  keepTogether(start: () => void): void {
    this.isGathering = true;
    try {
      start();
    } finally {
      this.isGathering = false;
    }
    const { script } = this;
    if (script?.untrusted && !script.midTurn && script.vm.memory > LARGE_VM_BYTES) this.save();
  }

  /** For an object that is about to go to another node, and is to find its variables there as they are here. */
  keepVm(): void {
    const script = this.object.lifeCycle.lastingScript;
    if (script && script !== this.script) this.turnTo(script);
    this.keepsVm = true;
  }

  drop(task: ScriptTask): void {
    if (!this.tasks.delete(task)) return;
    this.changedTasks.delete(task);
    this.stagedTasks?.delete(task);
    this.log?.drop(task);
    if (this.tasks.size === 0) this.failure = undefined;
    this.noteScript(task.isStored);
  }

  /**
   * The VM may have changed. That is committed with whatever else is, or if it is `urgent`, by itself.
   * What changes during a turn is saved with that turn.
   */
  noteScript(urgent = false): void {
    if (this.script?.midTurn || (this.tasks.size === 0 && this.logged === NO_TASKS)) return;
    this.scriptChanged = true;
    this.saveAtCut(urgent || this.tries > 0);
  }

  notePlayer(urgent: boolean): void {
    this.playerChanged = true;
    this.saveAtCut(urgent);
  }

  /** A VM cannot be saved in mid-turn, so earlier turns must be saved first if a commit could not wait for this one. */
  turnBegins(): void {
    if (this.scriptChanged && (this.isSlow || this.object.world.journal.isClosing)) this.save();
  }

  turnPaused(): void {
    const { script } = this;
    if (script?.untrusted && !this.failure) this.stageSpawned(script);
    if (!this.scriptChanged || !script) return;
    this.isSlow ||= script.untrusted;
    this.release ??= this.object.world.journal.hold(script.untrusted ? undefined : WORLD_HOLD.ms);
    if (script.runningTask?.turn.slices === WORLD_HOLD.slices) this.release();
  }

  turnEnded(): void {
    this.release?.();
    this.release = undefined;
    this.noteScript();
  }

  /** The resumed tasks have not brought the server down. */
  acquit(): void {
    if (this.tries === 0) return;
    this.tries = 0;
    this.saveAtCut(true);
  }

  /** Tries once more to save everything as it now is. */
  saveAll(): void {
    for (const task of this.tasks) if (task.lastWait?.on === "ticker") this.changedTasks.add(task);
    this.failure = undefined;
    this.tries = 0;
    this.scriptChanged = this.playerChanged = true;
    this.save();
  }

  /** The object is going to sleep, or to another process. */
  close(): void {
    this.save();
    if (!this.head?.script) this.pieces.clear();
    this.writeHead();
    this.charge(0);
    this.release?.();
    this.closed = true;
  }

  private turnTo(script: Script): void {
    this.charge(0);
    this.script = script;
    this.log = this.failure = this.stagedTasks = undefined;
    this.tasks.clear();
    this.changedTasks.clear();
  }

  private saveAtCut(urgent: boolean): void {
    const { journal } = this.object.world;
    if (this.closed) return;
    if (urgent) journal.commitSoon();
    if (this.savesAtCut) return;
    this.savesAtCut = true;
    journal.atCut(() => {
      this.savesAtCut = false;
      this.save();
    });
  }

  private save(): void {
    const { world, id } = this.object;
    if (this.closed || !world.router.hosts(id)) return;
    if (this.scriptChanged) this.saveScript();
    this.scriptChanged = false;
    if (this.tries > 0 && [...this.tasks].every(({ parked }) => parked)) this.tries = 0;
    this.writeHead();
  }

  private saveScript(): void {
    const { lastingScript, hasFailedToLoad, libraryStamp } = this.object.lifeCycle;
    // No code has the stamp 0, so the load is tried again, and is not taken for one that worked.
    const stamp = hasFailedToLoad ? 0 : this.object.lifeCycle.stamp;
    const isIdle = this.tasks.size === 0;
    const script = (!isIdle || this.keepsVm) && this.script === lastingScript ? lastingScript : undefined;
    if (script && !this.failure) this.writePiece(script);
    // Nobody is charged for the pieces any more, so only the world's are kept for its next task.
    if (!script && this.script?.untrusted) {
      this.pieces.clear();
      this.log?.restart();
    }
    if (!script || (isIdle && this.failure)) this.logged = NO_TASKS;
    else if (this.failure) this.logged = { script: null, lost: this.failure.message };
    else this.logged = { script: { stamp, libraryStamp, ...(isIdle && { isIdle }) } };
    this.charge(this.logged.script && script?.untrusted && this.hasLastingTask ? this.pieces.bytes : 0);
  }

  /** Whether a commit catches a brief wait is chance, and must not decide whether its own write fits in the quota. */
  private get hasLastingTask(): boolean {
    const now = this.object.world.clock.now();
    for (const { parked, startedAt } of this.tasks) if (parked || now - startedAt > BRIEF_MS) return true;
    return false;
  }

  private writePiece(script: Script): void {
    const { pieces, stagedTasks } = this;
    const { scheduler, journal, limits } = this.object.world;
    this.log ??= new ScriptLog(script);
    const running = script.runningTask;
    // The commit could wait no longer. If a crash follows before the turn ends, that one task is ended.
    if (running && this.tasks.has(running)) this.changedTasks.add(running);
    this.isSlow ||= running !== undefined;
    this.stagedTasks = undefined;
    for (const task of this.changedTasks) {
      if (!task.isWanted) {
        this.log.drop(task);
        continue;
      }
      task.isStored = true;
      if (task === running || !stagedTasks?.has(task)) this.log.keep(task);
      this.changedTasks.delete(task);
    }
    if (!this.log.changed && !stagedTasks) return;
    this.charge(0);
    try {
      const bytes = pieces.put(this.log.write(this.roomFor(script)));
      if (!script.untrusted) return;
      scheduler.countUnsaved(script.owner, bytes);
      journal.afterSaved(() => scheduler.countUnsaved(script.owner, -bytes));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const isTooLong = error instanceof LogTooLong;
      this.failure = isTooLong
        ? overLimit("too much saved data for one owner", "builder_stored_bytes", limits.builder_stored_bytes)
        : error;
      pieces.clear();
    }
  }

  private stageSpawned(script: Script): void {
    if (this.changedTasks.size - (this.stagedTasks?.size ?? 0) < TASKS_AT_A_TIME) return;
    this.log ??= new ScriptLog(script);
    this.stagedTasks ??= new Set();
    for (const task of this.changedTasks) {
      if (task === script.runningTask || this.stagedTasks.has(task)) continue;
      this.stagedTasks.add(task);
      this.log.keep(task);
    }
    try {
      this.pieces.stage(this.log.write(this.roomFor(script)));
    } catch (error) {
      // The next piece is then whole, and shows whether the tasks can be saved.
      if (!(error instanceof Refusal)) throw error;
    }
  }

  private roomFor({ untrusted, owner }: Script): number | undefined {
    const { limits, quotas } = this.object.world;
    return untrusted ? limits.builder_stored_bytes - quotas.held(owner, "stored") : undefined;
  }

  private writeHead(): void {
    const { object, head, pieces, tries } = this;
    const { world, id, record, lifeCycle } = object;
    const { gone } = lifeCycle;
    const { script, lost } = this.logged;
    if (this.closed || !world.router.hosts(id)) return;
    const player = this.playerChanged ? object.savedPlayer() : (head?.player ?? null);
    const log = pieces.bytes > 0 ? pieces.name : undefined;
    this.playerChanged = false;
    const isSame =
      head?.format === TASKS_FORMAT &&
      head.script?.stamp === script?.stamp &&
      head.script?.libraryStamp === script?.libraryStamp &&
      head.script?.isIdle === script?.isIdle &&
      head.player === player &&
      head.log === log &&
      head.lost === lost &&
      head.gone === gone &&
      head.tries === tries;
    const isEmpty = !script && !player && !log && !lost;
    if (isSame || (isEmpty && !head)) return;
    const seal = head?.seal ?? randomUUID();
    // The ids that it holds of a player are only as new as the last move that they had followed then.
    const move = player === head?.player ? head.move : record.move;
    this.head = isEmpty ? undefined : { format: TASKS_FORMAT, seal, script, log, player, move, lost, gone, tries };
    if (this.head) world.journal.put("tasks", id, this.head);
    else world.journal.delete("tasks", id);
    if (record.seal === this.head?.seal) return;
    record.seal = this.head?.seal;
    record.save({ atCut: true });
  }

  private charge(bytes: number): void {
    const owner = this.script?.owner ?? WORLD;
    this.object.world.quotas.set(owner, "stored", `tasks of ${this.object.id}`, bytes);
  }
}
