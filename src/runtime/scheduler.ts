// Shares one thread: work fresh from players first, then the rest by each payer's weight.

import { performance } from "node:perf_hooks";
import { type Owner, WORLD } from "../protocol/ids.ts";
import type { Limits } from "../protocol/limits.ts";
import type { Cause } from "../protocol/messages.ts";
import { Queue } from "./queue.ts";

export interface Work {
  /** Returns true if there is more to do. */
  runSlice(ms: number): boolean;
}

interface Ticket {
  readonly work: Work;
  readonly cause: Cause;
  readonly isDelivery: boolean;
}

class Lane {
  readonly tickets = new Queue<Ticket>();
  spent = 0;
}

/** A payer's brief and long work have half its time each, so that loops do not hold up its timers and hooks. */
class Share {
  /** Deliveries run before the payer's other work, since that work is what sends more messages. */
  readonly deliveries = new Queue<Ticket>();
  readonly brief = new Lane();
  readonly long = new Lane();
  /** Time spent, divided by weight. The lowest runs next. It is kept while idle, or a wait would erase overuse. */
  spent = 0;
  /** A builder whose script could not be paused in time loses its place at the front for a while. */
  freshAgainAt = 0;
  /** Whether its last go kept the thread for far more than a slice. */
  overran = false;
  unsavedBytes = 0;
  readonly payer: Owner;

  constructor(payer: Owner) {
    this.payer = payer;
  }

  get empty(): boolean {
    return this.deliveries.length + this.brief.tickets.length + this.long.tickets.length === 0;
  }
}

/** How much CPU a typed line may use before it waits its turn with everything else. */
const FRESH_MS = 0.5;
/** FRESH_MS for a line that only the world pays for. It is higher, as a move with cold caches takes longer. */
const WORLD_FRESH_MS = 2;
const BRIEF_MS = 4;
const MOST_SLICES_A_PASS = 4;
const LINES_AT_A_TIME = 32;
const OVERRUN_MS = 10;
const OVERRUN_PENALTY = 100;
/** The pause after an overrun. Output takes several passes of the event loop, which must not each meet another. */
const COOLDOWN_MS = 10;
/** Everyone's output waits for what is being saved, so a payer with more than this unsaved sits out. */
const MOST_UNSAVED_BYTES = 1024 * 1024;
/** On steady time, only a script that is long on any machine is paused, and other work costs next to nothing. */
const STEADY_SLICE_MS = 50;
const STEADY_STEP_MS = 0.0001;

/** The cause for work that resumes after a sleep. It counts as brief again, but no longer goes first as fresh. */
export function rested(cause: Cause): Cause {
  cause.usage.ms = Math.min(cause.usage.ms, FRESH_MS);
  return { ...cause, fresh: false };
}

/** The cause of a step that all an actor's mail waits for, and that so must not queue behind the sender's work. */
export function atOwnExpense(cause: Cause, owner: Owner): Cause {
  return { ...cause, payer: owner };
}

export class Scheduler {
  /** Hears of the engine's own faults. */
  readonly onFault: (error: unknown) => void;
  private readonly limits: Limits;
  private readonly freshDeliveries = new Queue<Ticket>();
  private readonly freshWork = new Queue<Ticket>();
  /** Lines that have yet to start. Under overload few commands are then half done, and each costs no more than usual. */
  private readonly newLines = new Queue<Ticket>();
  private readonly shares = new Map<Owner, Share>();
  private readonly waiting = new Set<Share>();
  /** The highest `spent` at which a share has run. A share that was idle starts again near it. */
  private floor = 0;
  private pumping = false;
  private ticking = false;
  private paused = false;
  private running = false;
  private started = 0;
  /** While it is set, shares that overran sit out. */
  private cooldown: NodeJS.Timeout | undefined;
  /** When fresh work must next let the sockets be served. */
  private burstEnd = 0;
  /** When the shares last gave up the thread with work left to do. */
  private yieldedAt: number | undefined;

  /** Given in place of the real time, which would make the order of work differ from run to run. */
  private steadyTime: number | undefined;

  constructor(limits: Limits, onFault: (error: unknown) => void, steady = false) {
    this.steadyTime = steady ? 0 : undefined;
    this.limits = limits;
    this.onFault = onFault;
  }

  get idle(): boolean {
    return !this.hasFresh && this.waiting.size === 0;
  }

  /** Hands over a message, ahead of other work of its class. */
  deliver(work: Work, cause: Cause): void {
    this.enqueue({ work, cause, isDelivery: true });
    this.pumpSoon();
  }

  submit(work: Work, cause: Cause): void {
    this.enqueue({ work, cause, isDelivery: false });
    this.pumpSoon();
  }

  /** Runs a step that cannot be paused, when its cause's turn comes. It is told how long a slice it has. */
  inTurn<T>(cause: Cause, step: (ms: number) => T): Promise<T> {
    return new Promise((resolve, reject) => {
      const runSlice = (ms: number): boolean => {
        try {
          resolve(step(ms));
        } catch (error) {
          reject(error);
        }
        return false;
      };
      this.submit({ runSlice }, cause);
    });
  }

  /** Adds to the payer's unsaved bytes. Call it with a negative number once they have been saved. */
  countUnsaved(payer: Owner, bytes: number): void {
    const share = this.shareOf(payer);
    if (share.unsavedBytes > MOST_UNSAVED_BYTES) this.pumpSoon();
    share.unsavedBytes += bytes;
  }

  pause(): void {
    this.paused = true;
  }

  resume(): void {
    this.paused = false;
    this.pumpSoon();
  }

  private now(): number {
    return this.steadyTime ?? performance.now();
  }

  private get hasFresh(): boolean {
    return this.freshDeliveries.length + this.freshWork.length + this.newLines.length > 0;
  }

  private shareOf(payer: Owner): Share {
    let share = this.shares.get(payer);
    if (!share) {
      share = new Share(payer);
      this.shares.set(payer, share);
    }
    return share;
  }

  private goesFirst({ fresh, usage, payer }: Cause): boolean {
    if (!fresh) return false;
    if (payer === WORLD) return usage.ms < WORLD_FRESH_MS;
    return usage.ms < FRESH_MS && this.shareOf(payer).freshAgainAt <= this.now();
  }

  private enqueue(ticket: Ticket): void {
    const { cause, isDelivery } = ticket;
    if (this.goesFirst(cause)) {
      const isNew = isDelivery && cause.usage.ms === 0 && !this.running;
      (isNew ? this.newLines : isDelivery ? this.freshDeliveries : this.freshWork).push(ticket);
      return;
    }
    const { slice_ms } = this.limits;
    const share = this.shareOf(cause.payer);
    // Of the time that a share or a lane did not use, only one slice is saved up.
    share.spent = Math.max(share.spent, this.floor - slice_ms);
    this.waiting.add(share);
    if (isDelivery) {
      share.deliveries.push(ticket);
      return;
    }
    const [lane, other] = cause.usage.ms < BRIEF_MS ? [share.brief, share.long] : [share.long, share.brief];
    if (lane.tickets.length === 0) lane.spent = Math.max(lane.spent, other.spent - slice_ms);
    lane.tickets.push(ticket);
  }

  // Fresh work runs in microtasks, so that a command's awaited steps follow one another with no slice between.
  private pumpSoon(): void {
    if (this.pumping) return;
    this.pumping = true;
    void RESOLVED.then(this.pump);
  }

  private readonly pump = (): void => {
    if (!this.ticking && !this.paused) {
      this.ticking = true;
      this.burstEnd = this.now() + 2 * this.limits.slice_ms;
      setImmediate(this.tick);
    }
    this.started = 0;
    this.runFresh();
    this.pumping = false;
    // The lines that were started take their awaited steps first.
    if (this.started > LINES_AT_A_TIME) void RESOLVED.then(() => this.pumpSoon());
  };

  private readonly tick = (): void => {
    this.ticking = false;
    let share = this.furthestBehind();
    if (share || this.hasFresh) this.pumpSoon();
    const { slice_ms } = this.limits;
    const start = this.now();
    // Passes grow long when many players are served, and one slice in each would starve all other work.
    const away = start - (this.yieldedAt ?? start);
    const end = start + Math.min(Math.max(slice_ms, away / 2), MOST_SLICES_A_PASS * slice_ms);
    while (share && !this.paused && this.runShare(share) < end) share = this.furthestBehind();
    this.yieldedAt = this.waiting.size > 0 && !this.cooldown ? this.now() : undefined;
  };

  private runFresh(): void {
    for (let now = this.hasFresh ? this.now() : this.burstEnd; now < this.burstEnd && !this.paused; ) {
      const ticket = this.freshDeliveries.shift() ?? this.freshWork.shift() ?? this.nextLine();
      if (!ticket) return;
      if (!this.goesFirst(ticket.cause)) {
        this.enqueue(ticket);
        continue;
      }
      const start = now;
      now = this.run(ticket, FRESH_MS, start);
      if (now - start <= BRIEF_MS) continue;
      const share = this.shareOf(ticket.cause.payer);
      share.freshAgainAt = now + OVERRUN_PENALTY * (now - start);
      this.noteLength(share, now - start);
    }
  }

  private nextLine(): Ticket | undefined {
    return this.newLines.length > 0 && ++this.started <= LINES_AT_A_TIME ? this.newLines.shift() : undefined;
  }

  private furthestBehind(): Share | undefined {
    let found: Share | undefined;
    for (const share of this.waiting) {
      if ((share.overran && this.cooldown) || share.unsavedBytes > MOST_UNSAVED_BYTES) continue;
      // The world wins a tie, since the rest of a long typed line is its work.
      if (!found || share.spent < found.spent || (share.spent === found.spent && share.payer === WORLD)) found = share;
    }
    return found;
  }

  /** Runs a slice, and delivers what it sent. Gives the time afterwards. */
  private runShare(share: Share): number {
    const { slice_ms, world_share } = this.limits;
    const start = this.now();
    let now = share.deliveries.length === 0 ? this.runLane(share, start) : start;
    for (const end = now + slice_ms; now < end && !this.paused; ) {
      const ticket = share.deliveries.shift();
      if (!ticket) break;
      now = this.run(ticket, slice_ms, now);
    }
    this.floor = Math.max(this.floor, share.spent);
    share.spent += (now - start) / (share.payer === WORLD ? world_share : 1);
    this.noteLength(share, now - start);
    if (share.empty) this.waiting.delete(share);
    return now;
  }

  private runLane({ brief, long }: Share, start: number): number {
    const lane = long.tickets.length === 0 || (brief.tickets.length > 0 && brief.spent <= long.spent) ? brief : long;
    const ticket = lane.tickets.shift();
    if (!ticket) return start;
    if (lane === brief && ticket.cause.usage.ms >= BRIEF_MS) {
      this.enqueue(ticket);
      return start;
    }
    const now = this.run(ticket, this.limits.slice_ms, start);
    lane.spent += now - start;
    return now;
  }

  private noteLength(share: Share, ms: number): void {
    share.overran = ms > 2 * this.limits.slice_ms + OVERRUN_MS;
    if (!share.overran) return;
    clearTimeout(this.cooldown);
    this.cooldown = setTimeout(() => {
      this.cooldown = undefined;
      this.pumpSoon();
    }, COOLDOWN_MS);
  }

  /** Gives the time afterwards. */
  private run(ticket: Ticket, ms: number, start: number): number {
    let unfinished = false;
    this.running = true;
    try {
      unfinished = ticket.work.runSlice(this.steadyTime === undefined ? ms : STEADY_SLICE_MS);
    } catch (error) {
      this.onFault(error);
    }
    this.running = false;
    if (this.steadyTime !== undefined) this.steadyTime += unfinished && !ticket.isDelivery ? ms : STEADY_STEP_MS;
    const now = this.now();
    ticket.cause.usage.ms += now - start;
    if (unfinished) this.enqueue(ticket);
    return now;
  }
}

const RESOLVED = Promise.resolve();
