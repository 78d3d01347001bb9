// Shares one thread: deliveries first, then work fresh from players, then the rest by each payer's weight.

import { type Owner, WORLD } from "../protocol/ids.ts";
import type { Limits } from "../protocol/limits.ts";
import type { Cause } from "../protocol/messages.ts";
import { Queue } from "./queue.ts";

export interface Delivery {
  deliverNext(): void;
}

export interface Work {
  /** Returns true if the slice ended before the work did. */
  runSlice(ms: number): boolean;
}

interface Ticket {
  readonly work: Work;
  readonly cause: Cause;
}

interface Lane {
  readonly tickets: Queue<Ticket>;
  spent: number;
}

/** A payer's brief and long work have half its time each, so that loops do not hold up its timers and hooks. */
interface Share {
  readonly payer: Owner;
  readonly brief: Lane;
  readonly long: Lane;
  /** Time spent, divided by weight. The lowest runs next. */
  spent: number;
}

/** How much CPU a typed line may use before it waits its turn with everything else. */
const FRESH_MS = 0.5;
const BRIEF_MS = 4;
const OVERRUN_PENALTY = 100;

export class Scheduler {
  private readonly limits: Limits;
  private readonly onFault: (error: unknown) => void;
  private readonly deliveries = new Queue<Delivery>();
  private readonly fresh = new Queue<Ticket>();
  private readonly shares = new Map<Owner, Share>();
  /** A builder whose script could not be paused in time loses its place at the front for a while. */
  private readonly freshAgainAt = new Map<Owner, number>();
  private floor = 0;
  private pumping = false;
  private ticking = false;
  private paused = false;
  /** When urgent work must next let the sockets be served. */
  private burstEnd = 0;

  constructor(limits: Limits, onFault: (error: unknown) => void) {
    this.limits = limits;
    this.onFault = onFault;
  }

  get idle(): boolean {
    return this.deliveries.length === 0 && this.fresh.length === 0 && this.shares.size === 0;
  }

  deliver(delivery: Delivery): void {
    this.deliveries.push(delivery);
    this.pumpSoon();
  }

  submit(work: Work, cause: Cause): void {
    this.enqueue({ work, cause });
    this.pumpSoon();
  }

  /** Runs a step that cannot be paused, when its cause's turn comes. */
  inTurn(cause: Cause, step: () => void): Promise<void> {
    return new Promise((resolve, reject) => {
      const runSlice = (): boolean => {
        try {
          resolve(step());
        } catch (error) {
          reject(error);
        }
        return false;
      };
      this.submit({ runSlice }, cause);
    });
  }

  pause(): void {
    this.paused = true;
  }

  resume(): void {
    this.paused = false;
    this.pumpSoon();
  }

  private goesFirst({ fresh, usage, payer }: Cause): boolean {
    if (!fresh || usage.ms >= FRESH_MS) return false;
    return payer === WORLD || (this.freshAgainAt.get(payer) ?? 0) < performance.now();
  }

  private enqueue(ticket: Ticket): void {
    const { usage, payer } = ticket.cause;
    if (this.goesFirst(ticket.cause)) {
      this.fresh.push(ticket);
      return;
    }
    let share = this.shares.get(payer);
    if (!share) {
      share = { payer, brief: newLane(), long: newLane(), spent: this.floor };
      this.shares.set(payer, share);
    }
    const [lane, other] = usage.ms < BRIEF_MS ? [share.brief, share.long] : [share.long, share.brief];
    // Time that a lane did not use is not saved up.
    if (lane.tickets.length === 0) lane.spent = Math.max(lane.spent, other.spent - this.limits.slice_ms);
    lane.tickets.push(ticket);
  }

  // Urgent work runs in microtasks, so that a command's awaited steps follow one another with no slice between.
  private pumpSoon(): void {
    if (this.pumping) return;
    this.pumping = true;
    void RESOLVED.then(this.pump);
  }

  private readonly pump = (): void => {
    if (!this.ticking && !this.paused) {
      this.ticking = true;
      this.burstEnd = performance.now() + 2 * this.limits.slice_ms;
      setImmediate(this.tick);
    }
    this.runUrgent();
    this.pumping = false;
  };

  private readonly tick = (): void => {
    this.ticking = false;
    if (this.idle) return;
    this.pumpSoon();
    const end = performance.now() + this.limits.slice_ms;
    // Slices make messages, so none runs until earlier ones have been delivered.
    if (this.runDeliveries(end)) while (!this.paused && this.runShared(end));
  };

  private runUrgent(): void {
    while (this.runDeliveries(this.burstEnd) && this.fresh.length > 0) {
      const start = performance.now();
      const ticket = start < this.burstEnd ? this.fresh.shift() : undefined;
      if (!ticket) return;
      if (!this.goesFirst(ticket.cause)) {
        this.enqueue(ticket);
        continue;
      }
      this.run(ticket, FRESH_MS, start);
      const { usage, payer } = ticket.cause;
      if (usage.ms > BRIEF_MS) this.freshAgainAt.set(payer, start + OVERRUN_PENALTY * usage.ms);
    }
  }

  /** Returns true if none is left. */
  private runDeliveries(end: number): boolean {
    for (let count = 0; !this.paused; count++) {
      if (this.deliveries.length === 0) return true;
      if (count % 16 === 0 && performance.now() >= end) break;
      this.deliveries.shift()?.deliverNext();
    }
    return false;
  }

  /** Gives one slice to the payer that is furthest behind. Returns true if there is time for another. */
  private runShared(end: number): boolean {
    let share: Share | undefined;
    for (const candidate of this.shares.values()) if (!share || candidate.spent < share.spent) share = candidate;
    if (!share) return false;
    const { brief, long } = share;
    const lane = long.tickets.length === 0 || (brief.tickets.length > 0 && brief.spent <= long.spent) ? brief : long;
    const ticket = lane.tickets.shift();
    const start = performance.now();
    if (ticket && lane === brief && ticket.cause.usage.ms >= BRIEF_MS) this.enqueue(ticket);
    else if (ticket) this.run(ticket, this.limits.slice_ms, start);
    // Whoever sent messages pays for their delivery too.
    const delivered = this.runDeliveries(performance.now() + this.limits.slice_ms);
    const now = performance.now();
    this.floor = share.spent;
    lane.spent += now - start;
    share.spent += (now - start) / (share.payer === WORLD ? this.limits.world_share : 1);
    if (brief.tickets.length === 0 && long.tickets.length === 0) this.shares.delete(share.payer);
    return delivered && now < end;
  }

  private run(ticket: Ticket, ms: number, start: number): void {
    try {
      const unfinished = ticket.work.runSlice(ms);
      ticket.cause.usage.ms += performance.now() - start;
      if (unfinished) this.enqueue(ticket);
    } catch (error) {
      this.onFault(error);
    }
  }
}

const RESOLVED = Promise.resolve();

function newLane(): Lane {
  return { tickets: new Queue(), spent: 0 };
}
