// Time and chance are handed in, so that tests and transcripts can run on their own.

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
    let timeout: NodeJS.Timeout;
    const arm = (left: number): void => {
      timeout =
        left > LONGEST_TIMEOUT ? setTimeout(arm, LONGEST_TIMEOUT, left - LONGEST_TIMEOUT) : setTimeout(action, left);
      // The listeners keep a server running, and a stopped one should not wait for a sleeping script.
      timeout.unref();
    };
    arm(Math.max(ms, 0));
    return () => clearTimeout(timeout);
  },
};
