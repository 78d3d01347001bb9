// Runs a session's lines one at a time, in order, at the permitted rate.

import type { Limits } from "../protocol/limits.ts";
import type { InputMode } from "../protocol/session-messages.ts";
import type { Cancel, Clock } from "../runtime/clock.ts";
import { Queue } from "../runtime/queue.ts";
import type { Ticker } from "../runtime/ticker.ts";
import type { Catalogue } from "../text/catalogue.ts";

/** Null stands for a line that was too long to keep. */
export type Line = string | null;

export interface InputQueueOptions {
  readonly clock: Clock;
  readonly limits: Limits;
  readonly text: Catalogue;
  /** Given if commands are to wait for the game tick. */
  readonly lockstep: Ticker | undefined;
  /** Undefined until the session has a player. */
  readonly mode: () => InputMode | undefined;
  /** Resolves when the next line may start, and never rejects. */
  readonly run: (line: Line) => Promise<void>;
  readonly onFull: (full: boolean) => void;
  /** Every line has run. */
  readonly onEmpty: () => void;
  /** The input has ended, and its lines have run or are stuck. */
  readonly onEnd: () => void;
}

const ESCAPE_WAIT_MS = 1000;
/** How long a client that has stopped sending waits for one line's answer. It may well have gone. */
const LAST_WAIT_MS = 5000;

export class InputQueue {
  private readonly options: InputQueueOptions;
  private lines = new Queue<Line>();
  private escapes = 0;
  private running: Promise<void> | undefined;
  private full = false;
  private ended = false;
  private stopped = false;
  /** How many commands may start at once, as of `countedAt`. */
  private allowance: number;
  private countedAt: number;
  /** How many of the lines were there at the last tick. */
  private released = 0;
  private cancelTickWait: Cancel | undefined;
  private cancelRateWait: Cancel | undefined;
  private cancelEscapeWait: Cancel | undefined;
  private cancelLastWait: Cancel | undefined;

  constructor(options: InputQueueOptions) {
    this.options = options;
    this.allowance = options.limits.commands_per_second;
    this.countedAt = options.clock.now();
  }

  /** Lines that have not started. */
  get length(): number {
    return this.lines.length;
  }

  /** Whether no line is ready to start, though some may wait for the tick. */
  get idle(): boolean {
    return this.lines.length === 0 || (this.cancelTickWait !== undefined && this.released === 0);
  }

  get busy(): boolean {
    return this.running !== undefined || this.lines.length > 0;
  }

  push(line: Line): void {
    if (this.stopped) return;
    this.lines.push(line);
    this.advance();
    // A line that has started at once has nothing to overtake.
    if (this.lines.length === 0 || !this.isEscape(line)) return;
    this.escapes++;
    this.advance();
  }

  /** No line starts until this work is done. */
  waitFor(work: Promise<void>): void {
    this.cancelWaits();
    this.running = work;
    void work.then(() => {
      if (this.running !== work) return;
      this.running = undefined;
      this.cancelWaits();
      if (this.lines.length === 0) this.options.onEmpty();
      this.advance();
    });
  }

  end(): void {
    this.ended = true;
    this.advance();
  }

  stop(): void {
    this.stopped = true;
    this.lines = new Queue();
    this.cancelTickWait?.();
    this.cancelWaits();
  }

  private advance(): void {
    const { clock, limits, mode, onFull, onEnd } = this.options;
    if (!this.running && this.lines.length > 0 && this.isReleased() && this.mayStart())
      this.start(this.lines.shift() ?? null);
    if (this.stopped) return;
    if (this.lines.length > this.released) {
      this.cancelTickWait ??= this.options.lockstep?.after(1, () => {
        this.cancelTickWait = undefined;
        this.released = this.lines.length;
        this.advance();
      });
    }
    if (this.running && mode()) {
      if (this.escapes > 0) this.cancelEscapeWait ??= clock.after(ESCAPE_WAIT_MS, () => this.overtake());
      if (this.ended) this.cancelLastWait ??= clock.after(LAST_WAIT_MS, onEnd);
    }
    if (this.ended && !this.busy) onEnd();
    else if (this.full ? this.lines.length <= limits.queued_lines / 2 : this.lines.length >= limits.queued_lines) {
      this.full = !this.full;
      onFull(this.full);
    }
  }

  private start(line: Line): void {
    // The words may have been edited since the lines were counted, so the count starts afresh with an empty queue.
    if (this.lines.length === 0) this.escapes = 0;
    else if (this.escapes > 0 && this.isEscape(line)) this.escapes--;
    if (this.released > 0) this.released--;
    this.waitFor(this.options.run(line));
  }

  private isReleased(): boolean {
    return !this.options.lockstep || this.released > 0 || this.options.mode() !== "command";
  }

  /** Spends one command of the allowance, or arranges to try again when there is one. */
  private mayStart(): boolean {
    const { clock, limits, mode } = this.options;
    const rate = limits.commands_per_second;
    if (rate === 0 || mode() === "editor") return true;
    const now = clock.now();
    this.allowance = Math.min(rate, this.allowance + (Math.max(now - this.countedAt, 0) * rate) / 1000);
    this.countedAt = now;
    if (this.allowance >= 1) {
      this.allowance--;
      return true;
    }
    this.cancelRateWait ??= clock.after(Math.ceil(((1 - this.allowance) * 1000) / rate), () => {
      this.cancelRateWait = undefined;
      this.advance();
    });
    return false;
  }

  /** The first `quit` or `recall` takes the place of the stuck command. The other lines keep their order. */
  private overtake(): void {
    this.cancelEscapeWait = undefined;
    if (this.options.mode() !== "command") return;
    let first: string | undefined;
    for (let left = this.lines.length; left > 0; left--) {
      const line = this.lines.shift() ?? null;
      if (first === undefined && line !== null && this.isEscape(line)) first = line;
      else this.lines.push(line);
    }
    if (first !== undefined) this.start(first);
    this.advance();
  }

  private isEscape(line: Line): boolean {
    const { text } = this.options;
    const typed = line?.trim().replace(/^\//, "") ?? "";
    return text.isWord("words-command-quit", typed) || text.isWord("words-command-recall", typed);
  }

  private cancelWaits(): void {
    this.cancelRateWait?.();
    this.cancelEscapeWait?.();
    this.cancelLastWait?.();
    this.cancelRateWait = this.cancelEscapeWait = this.cancelLastWait = undefined;
  }
}
