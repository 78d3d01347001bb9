// One object's named locks. A task may take one that it already holds.

interface Lock<T> {
  holder: T;
  depth: number;
  readonly queue: Map<T, () => void>;
}

export interface LockRecord<T> {
  readonly name: string;
  readonly holder: T;
  readonly depth: number;
  readonly queue: readonly T[];
}

/** The memory that a lock takes up if it has the longest name allowed. */
const LOCK_BYTES = 800;

export class Locks<T> {
  private readonly charge: (bytes: number) => void;
  private readonly locks = new Map<string, Lock<T>>();
  /** The locks that each task holds or waits for. */
  private readonly byTask = new Map<T, Set<string>>();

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
    return !lock || lock.holder === task;
  }

  /** Resolves when the task has the lock, first come, first served. */
  acquire(name: string, task: T): Promise<void> {
    return new Promise((resolve) => {
      if (this.tryAcquire(name, task)) resolve();
      else this.locks.get(name)?.queue.set(task, resolve);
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
    if (lock?.holder !== task || --lock.depth > 0) return;
    this.byTask.get(task)?.delete(name);
    this.handOn(name, lock);
  }

  /** Gives up all that a task holds or waits for. */
  abandon(task: T): void {
    for (const name of this.byTask.get(task) ?? []) {
      const lock = this.locks.get(name);
      lock?.queue.delete(task);
      if (lock?.holder === task) this.handOn(name, lock);
    }
    this.byTask.delete(task);
  }

  records<N>(nameOf: (task: T) => N): LockRecord<N>[] {
    return [...this.locks].map(([name, { holder, depth, queue }]) => {
      return { name, holder: nameOf(holder), depth, queue: [...queue.keys()].map(nameOf) };
    });
  }

  private handOn(name: string, lock: Lock<T>): void {
    const [next] = lock.queue;
    if (!next) {
      this.locks.delete(name);
      this.charge(-LOCK_BYTES);
      return;
    }
    const [task, grant] = next;
    lock.queue.delete(task);
    lock.holder = task;
    lock.depth = 1;
    grant();
  }
}
