// What `/metrics` reports. Times are noted as they pass; everything else is counted only when somebody asks.

import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import { nodeIn } from "../protocol/ids.ts";
import { type Cancel, type Clock, systemClock } from "../runtime/clock.ts";
import type { Journal } from "../runtime/journal.ts";
import type { World } from "../world/world.ts";

const BUCKETS = [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10];
const PULSE_MS = 100;

export class Metrics {
  private readonly registry = new Registry();
  private readonly commands = this.histogram("command", "From a typed line's start until it has run and is saved.");
  private readonly commits = this.histogram("commit", "One attempt to commit a batch to the store.");
  private readonly tickLag = this.histogram("tick_lag", "How late each game tick came.");
  private readonly loopLag = this.histogram(
    "event_loop_lag",
    `How late a timer came that is set every ${PULSE_MS} ms.`,
  );
  private readonly failedCommits = this.counter("commit_failures", "Attempts to commit that the store rejected.");
  private readonly scriptErrors = this.counter("script_errors", "Errors in scripts.");
  private readonly players = this.gauge("players", "Players in the world.");
  private readonly actors = this.gauge("awake_actors", "Actors in this process's memory.");
  private readonly messages = this.gauge("mailbox_messages", "Unfinished messages in all mailboxes.");
  private readonly deepest = this.gauge("mailbox_depth_max", "Unfinished messages in the fullest mailbox.");
  private readonly paused = this.gauge(
    "paused",
    "1 while the world is paused because something that it needs is away.",
  );
  private cancelPulse: Cancel | undefined;
  private wasRead = false;

  /** Begins to watch the event loop. */
  start(): void {
    this.cancelPulse = lateness(systemClock, this.loopLag).after(PULSE_MS, () => this.start());
  }

  stop(): void {
    this.cancelPulse?.();
  }

  /** Gives what to call when the attempt has ended. */
  readonly timeCommit = (): ((worked: boolean) => void) => {
    const end = this.commits.startTimer();
    return (worked) => {
      end();
      if (!worked) this.failedCommits.inc();
    };
  };

  /** The same clock, for the ticker. */
  tickClock(clock: Clock): Clock {
    return lateness(clock, this.tickLag);
  }

  /** Gives what to call once a command has run, with the `performance.now()` at which it began. */
  commandTimer(journal: Journal): (began: number) => void {
    return (began) => journal.afterSaved(() => this.commands.observe((performance.now() - began) / 1000));
  }

  /** In Prometheus's text format. */
  read({ router, places, reports }: World, paused: boolean): Promise<string> {
    // Node's own figures need a monitor that wakes a hundred times a second, so they wait until they are wanted.
    if (!this.wasRead) collectDefaultMetrics({ register: this.registry });
    this.wasRead = true;
    let [actors, messages, deepest] = [0, 0, 0];
    for (const { id, depth } of router.awake()) {
      if (nodeIn(id) === undefined) actors++;
      messages += depth;
      deepest = Math.max(deepest, depth);
    }
    this.actors.set(actors);
    this.messages.set(messages);
    this.deepest.set(deepest);
    this.players.set(places.online.size);
    this.paused.set(Number(paused));
    this.scriptErrors.reset();
    this.scriptErrors.inc(reports.errorCount);
    return this.registry.metrics();
  }

  private histogram(name: string, help: string): Histogram {
    return new Histogram({ name: `mummer_${name}_seconds`, help, buckets: BUCKETS, registers: [this.registry] });
  }

  private counter(name: string, help: string): Counter {
    return new Counter({ name: `mummer_${name}_total`, help, registers: [this.registry] });
  }

  private gauge(name: string, help: string): Gauge {
    return new Gauge({ name: `mummer_${name}`, help, registers: [this.registry] });
  }
}

/** A clock that notes how late each of its actions runs. */
function lateness(clock: Clock, histogram: Histogram): Clock {
  return {
    now: () => clock.now(),
    after(ms: number, action: () => void): Cancel {
      const due = performance.now() + ms;
      return clock.after(ms, () => {
        histogram.observe(Math.max(0, performance.now() - due) / 1000);
        action();
      });
    },
  };
}
