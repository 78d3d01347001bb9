// Runs tests with every function translated to JavaScript, or with none.

import { onTestFinished } from "vitest";
import { type Policy, translation } from "../../src/lua/jit/policy.ts";
import { USUAL_POLICY } from "./policy.ts";

export const EXTREMES: Policy[] = ["always", "never"];

/** Until the test ends. */
export function translate(policy: Policy): void {
  translation.policy = policy;
  onTestFinished(() => {
    translation.policy = USUAL_POLICY;
  });
}
