// CPU time that does not depend on the machine, for tests of the limits on it.

import { onTestFinished } from "vitest";

/** About what the instructions between two readings take on a slow machine. */
const READING_MS = 0.01;

/** Until the test ends, `performance.now` moves `step` at each reading, and when the result is called. */
export function countTime(step = READING_MS): (ms: number) => void {
  const real = performance.now;
  let now = Math.ceil(performance.now());
  performance.now = () => {
    now += step;
    return now;
  };
  onTestFinished(() => {
    performance.now = real;
  });
  return (ms) => {
    now += ms;
  };
}
