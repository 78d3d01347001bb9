// One object's named locks. A task may take one that it already holds.

interface Lock<T> {
  holder: T;
  depth: number;
  readonly queue: Map<T, () => void>;
}

/** Hears of each change to the locks. */
export interface LockWatcher<T> {
  held(name: string, holder: T, depth: number): void;
  freed(name: string): void;
  queued(task: T, name: string): void;
  unqueued(task: T): void;
}

/** The memory that a lock takes up, here and in the script's log, if it has the longest name allowed. */
const LOCK_BYTES = 1100;

export class Locks<T> {
  private readonly charge: (bytes: number) => void;
  private readonly locks = new Map<string, Lock<T>>();
  /** The locks that each task holds or waits for. */
  private readonly byTask = new Map<T, Set<string>>();
  private watcher: LockWatcher<T> | undefined;

  /** `charge` hears of the memory that locks take up, and give back. */
  constructor(charge: (bytes: number) => void) {
    this.charge = charge;
  }

  tryAcquire(name: string, task: T): boolean {
    const lock = this.locks.get(name);
    this.byTask.set(task, (this.byTask.get(task) ?? new Set<string>()).add(name));
    if (!lock) {
      this.locks.set(name, { holder: task, depth: 1, queue: new Map() });
      this.charge(LOCK_BYTES);
    } else if (lock.holder === task) lock.depth++;
    else return false;
    this.watcher?.held(name, task, lock?.depth ?? 1);
    return true;
  }

  /** Resolves when the task has the lock, first come, first served. */
  acquire(name: string, task: T): Promise<void> {
    return new Promise((resolve) => {
      if (this.tryAcquire(name, task)) resolve();
      else {
        this.locks.get(name)?.queue.set(task, resolve);
        this.watcher?.queued(task, name);
      }
    });
  }

  holderOf(name: string): T | undefined {
    return this.locks.get(name)?.holder;
  }

  /** The tasks that wait for a lock which this one holds. */
  waitingOn(task: T): T[] {
    const held = [...(this.byTask.get(task) ?? [])].filter((name) => this.holderOf(name) === task);
    return held.flatMap((name) => [...(this.locks.get(name)?.queue.keys() ?? [])]);
  }

  release(name: string, task: T): void {
    const lock = this.locks.get(name);
    if (lock?.holder !== task) return;
    if (--lock.depth > 0) this.watcher?.held(name, task, lock.depth);
    else {
      this.byTask.get(task)?.delete(name);
      this.handOn(name, lock);
    }
  }

  /** Gives up all that a task holds or waits for. */
  abandon(task: T): void {
    for (const name of this.byTask.get(task) ?? []) {
      const lock = this.locks.get(name);
      if (lock?.queue.delete(task)) this.watcher?.unqueued(task);
      if (lock?.holder === task) this.handOn(name, lock);
    }
    this.byTask.delete(task);
  }

  /** The watcher takes the place of any other, and first hears how things stand. */
  watch(watcher: LockWatcher<T>): void {
    this.watcher = watcher;
    for (const [name, { holder, depth, queue }] of this.locks) {
      watcher.held(name, holder, depth);
      for (const task of queue.keys()) watcher.queued(task, name);
    }
  }

  private handOn(name: string, lock: Lock<T>): void {
    const [next] = lock.queue;
    if (!next) {
      this.locks.delete(name);
      this.charge(-LOCK_BYTES);
      this.watcher?.freed(name);
      return;
    }
    const [task, grant] = next;
    lock.queue.delete(task);
    lock.holder = task;
    lock.depth = 1;
    this.watcher?.unqueued(task);
    this.watcher?.held(name, task, 1);
    grant();
  }
}
