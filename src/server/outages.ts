// Pauses the world while something that it needs is away, and says so.

import type { Logger } from "pino";

/** `gone` and `back` are for the log, and `notice` is the catalogue's key for what players are told. */
const OUTAGES = {
  store: {
    gone: "the store cannot be written",
    back: "the store can be written again",
    notice: "server-paused-unsaved",
  },
  database: { gone: "PostgreSQL cannot be reached", back: "PostgreSQL is back", notice: "server-paused-unsaved" },
  nats: {
    gone: "NATS cannot be reached",
    back: "NATS is back",
    notice: "server-paused-apart",
  },
  nodes: {
    gone: "no node runs objects",
    back: "a node runs objects again",
    notice: "server-paused-restarting",
  },
};

export type Outage = keyof typeof OUTAGES;

/** Gives what ends the pause. */
type Pause = () => () => void;

export class Outages {
  private readonly pause: Pause;
  private readonly log: Logger;
  private readonly notice: (key: string) => void;
  private readonly current = new Map<Outage, (() => void) | undefined>();

  constructor(pause: Pause, log: Logger, notice: (key: string) => void) {
    this.pause = pause;
    this.log = log;
    this.notice = notice;
  }

  get any(): boolean {
    return this.current.size > 0;
  }

  /** Whether nothing can run. With no node for the world, sessions still do. */
  get paused(): boolean {
    return [...this.current.values()].some((resume) => resume !== undefined);
  }

  set(outage: Outage, down: boolean, error?: unknown): void {
    if (down === this.current.has(outage)) return;
    const { gone, back, notice } = OUTAGES[outage];
    if (down) {
      this.log[outage === "nodes" ? "info" : "error"](
        { reason: (error as Error | undefined)?.message },
        `${gone}, so the world is paused`,
      );
      if (!this.any) this.notice(notice);
      this.current.set(outage, outage === "nodes" ? undefined : this.pause());
      return;
    }
    this.log.info(back);
    this.current.get(outage)?.();
    this.current.delete(outage);
    if (!this.any) this.notice("server-resumed");
  }
}
