// Lets the world run in the gaps of a long job.

import { setImmediate } from "node:timers/promises";

const SLICE_MS = 5;

/** Await the result between steps: it returns to the event loop whenever a slice of time has been used. */
export function pacer(): () => Promise<void> {
  let sliceEnd = performance.now() + SLICE_MS;
  return async () => {
    if (performance.now() < sliceEnd) return;
    await setImmediate();
    sliceEnd = performance.now() + SLICE_MS;
  };
}
