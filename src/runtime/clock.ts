// Time and chance are handed in, so that tests and transcripts can run on their own.

export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;

export type Cancel = () => void;

export interface Clock {
  /** Milliseconds since 1970. */
  now(): number;
  after(ms: number, action: () => void): Cancel;
}

/** Gives a number in [0, 1). */
export type Random = () => number;

// setTimeout fires at once when given more than this.
const LONGEST_TIMEOUT = 2 ** 31 - 1;

export const systemClock: Clock = {
  now: Date.now,
  after(ms: number, action: () => void): Cancel {
    if (ms > LONGEST_TIMEOUT) return inStages(ms, action);
    // The listeners keep a server running, and a stopped one should not wait for a sleeping script.
    const timeout = setTimeout(action, Math.max(ms, 0)).unref();
    return () => clearTimeout(timeout);
  },
};

function inStages(ms: number, action: () => void): Cancel {
  let cancel = systemClock.after(LONGEST_TIMEOUT, () => {
    cancel = systemClock.after(ms - LONGEST_TIMEOUT, action);
  });
  return () => cancel();
}
