// Lets the world run in the gaps of a long job.

import { setImmediate, setTimeout } from "node:timers/promises";

const SLICE_MS = 5;
const OVERRUN_MS = 10;
/** The pause after an overrun. Output takes several passes of the event loop, which must not each meet another. */
const COOLDOWN_MS = 10;

let pausedJobs = 0;

/** Whether a job in this process has paused between its slices, and so has more to do. */
export function isAnyJobPaused(): boolean {
  return pausedJobs > 0;
}

/** Counts the job as paused until another thread has done its part. */
export async function whilePaused<T>(work: Promise<T>): Promise<T> {
  pausedJobs++;
  try {
    return await work;
  } finally {
    pausedJobs--;
  }
}

/** Await the result between steps: it returns to the event loop whenever a slice of time has been used. */
export function pacer(): () => Promise<void> {
  let sliceEnd = performance.now() + SLICE_MS;
  return async () => {
    const over = performance.now() - sliceEnd;
    if (over < 0) return;
    await whilePaused(over > OVERRUN_MS ? setTimeout(COOLDOWN_MS) : setImmediate());
    sliceEnd = performance.now() + SLICE_MS;
  };
}
