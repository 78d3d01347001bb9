// Takes in a client's bytes a little at a time, so that a flood waits in its sender's buffers and not in our way.

import { Queue } from "../runtime/queue.ts";

export interface Source {
  pause(): void;
  resume(): void;
}

const BYTES_PER_PASS = 4096;

export class Intake {
  private readonly source: Source;
  private readonly consume: (bytes: Uint8Array) => void;
  private pieces = new Queue<Uint8Array>();
  private holds = 0;
  private sourcePaused = false;
  private onEnd: (() => void) | undefined;
  private stopped = false;

  constructor(source: Source, consume: (bytes: Uint8Array) => void) {
    this.source = source;
    this.consume = consume;
  }

  get paused(): boolean {
    return this.sourcePaused;
  }

  push(chunk: Uint8Array): void {
    if (this.stopped) return;
    let rest = chunk;
    for (; rest.length > BYTES_PER_PASS; rest = rest.subarray(BYTES_PER_PASS)) {
      this.pieces.push(rest.subarray(0, BYTES_PER_PASS));
    }
    this.pieces.push(rest);
    this.advance();
  }

  /** Acts once everything pushed has been consumed. */
  end(action: () => void): void {
    this.onEnd = action;
    this.advance();
  }

  /** Consumes nothing until there has been a `release` for each `hold`. */
  hold(): void {
    this.holds++;
    this.pauseSource(true);
  }

  readonly release = (): void => {
    this.holds--;
    this.advance();
  };

  /** Reads on and keeps nothing: closing a socket with unread input would reset it, and lose our last words. */
  stop(): void {
    this.stopped = true;
    this.pieces = new Queue();
    this.pauseSource(false);
  }

  private advance(): void {
    if (this.holds > 0 || this.stopped) return;
    const piece = this.pieces.shift();
    if (piece) this.consume(piece);
    if (this.holds > 0 || this.stopped) return;
    if (this.pieces.length > 0) {
      this.hold();
      setImmediate(this.release);
    } else if (this.onEnd) {
      this.stop();
      this.onEnd();
    } else this.pauseSource(false);
  }

  private pauseSource(paused: boolean): void {
    if (paused === this.sourcePaused) return;
    this.sourcePaused = paused;
    if (paused) this.source.pause();
    else this.source.resume();
  }
}
