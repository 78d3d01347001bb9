// A router on a virtual clock, whose actors note what they receive.

import { setImmediate as nextPass } from "node:timers/promises";
import { openThrowawayStore } from "../../src/cli/play/throwaway-store.ts";
import { DEFAULT_LIMITS } from "../../src/protocol/limits.ts";
import { Journal } from "../../src/runtime/journal.ts";
import { Scheduler } from "../../src/runtime/scheduler.ts";
import { VirtualClock } from "../../src/runtime/virtual-clock.ts";
import { loneRouter } from "../support/router.ts";

/** `answers` gives each actor's way of answering, by id. No other actor exists. */
export function node(answers, overrides = {}) {
  const limits = { ...DEFAULT_LIMITS, ...overrides };
  const clock = new VirtualClock(0);
  const faults = [];
  const onFault = (fault) => faults.push(fault);
  const scheduler = new Scheduler(limits, onFault);
  const received = [];
  const wakes: string[] = [];
  const restless = new Set<string>();
  const load = async (id: string) => () => {
    if (!answers[id]) return undefined;
    wakes.push(id);
    const receive = (envelope) => {
      received.push({ to: id, ...envelope });
      return answers[id](envelope);
    };
    return { receive, trySleep: () => !restless.has(id) };
  };
  const journal = new Journal({ store: openThrowawayStore(), clock, onFailure: onFault, onRecovery() {} });
  const router = loneRouter({ journal, scheduler, clock, limits, onFault, load });
  async function settle() {
    for (let quiet = 0; quiet < 2; quiet = scheduler.idle ? quiet + 1 : 0) await nextPass();
  }
  const wait = (ms: number) => clock.advance(ms, settle);
  return { router, scheduler, clock, limits, faults, received, wakes, restless, settle, wait };
}
