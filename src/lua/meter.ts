// Counts the work and allocation of whichever Lua is running, and weighs its time against the limits.

/** A unit of work is about one instruction or four bytes of a string. The clock is read once in this many. */
export const CHECK_INTERVAL = 256;

/** The most that a unit is taken to cost on a slow machine. */
const UNIT_MS = 0.0001;

/** A gap between clock readings counts in full up to this. The rest may be the collector's or another process's. */
const TRUSTED_GAP_MS = 2;

export interface Account {
  allocated: number;
}

interface Meter {
  /** Units left until the next checkpoint. */
  fuel: number;
  /** Whether the run is asked at every step: after a checkpoint where Lua could not pause, and under a debugger. */
  alert: boolean;
  /** Whether a host function, whose work is not counted in units, has run since the clock was read. */
  calledHost: boolean;
  account: Account;
  /** Undefined while the server's own code runs, which no limit may interrupt. */
  watcher: { checkpoint(): void } | undefined;
}

export const meter: Meter = {
  fuel: CHECK_INTERVAL,
  alert: false,
  calledHost: false,
  account: { allocated: 0 },
  watcher: undefined,
};

/** Counts work, to be judged at the next checkpoint. */
export function charge(units: number): void {
  meter.fuel -= units;
}

/** Counts work, and ends the script here if it is past a limit. */
export function work(units: number): void {
  meter.fuel -= units;
  if (meter.fuel >= 0) return;
  if (meter.watcher) meter.watcher.checkpoint();
  else meter.fuel = -1;
}

export function allocate(bytes: number): void {
  meter.account.allocated += bytes;
  meter.fuel -= bytes >> 5;
}

/** Runs `make` unwatched, with what it allocates put down to `account`. */
export function withAccount<T>(account: Account, make: () => T): T {
  const { account: outer, watcher } = meter;
  meter.account = account;
  meter.watcher = undefined;
  try {
    return make();
  } finally {
    meter.account = outer;
    meter.watcher = watcher;
  }
}

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Tells a slow host function from a busy machine. Reading CPU time is costly, so it starts at the first long gap. */
export class HostWatch {
  private accountedFor: number | undefined;

  /** Call it when a run resumes, so that the CPU time of other work since its last slice is left out. */
  resume(): void {
    if (this.accountedFor !== undefined) this.accountedFor = cpuMs();
  }

  /** For a long gap with a host function in it, how much of it the process may have been working. */
  workIn(ms: number): number | undefined {
    const { accountedFor } = this;
    const { calledHost } = meter;
    meter.calledHost = false;
    if (ms <= TRUSTED_GAP_MS || (!calledHost && accountedFor === undefined)) {
      if (accountedFor !== undefined) this.accountedFor = accountedFor + ms;
      return undefined;
    }
    this.accountedFor = cpuMs();
    if (!calledHost) return undefined;
    return accountedFor === undefined ? ms : Math.min(ms, this.accountedFor - accountedFor);
  }
}

/** Time by the clock, beside the time that metered work accounts for. A limit is passed only when both pass it. */
export class Stopwatch {
  private elapsed = 0;
  private explained = 0;
  /** The slowest host call is left out. One may be the collector's doing, but not a run of them. */
  private excused = 0;

  add(ms: number, units: number, hostMs: number | undefined): void {
    this.elapsed += ms;
    const metered = Math.max(units * UNIT_MS, Math.min(ms, TRUSTED_GAP_MS));
    const unmetered = Math.max(0, (hostMs ?? 0) - metered);
    this.explained += metered + Math.min(unmetered, this.excused);
    this.excused = Math.max(unmetered, this.excused);
  }

  exceeds(ms: number): boolean {
    return this.elapsed > ms && this.explained > ms;
  }

  reset(): void {
    this.elapsed = 0;
    this.explained = 0;
    this.excused = 0;
  }
}
