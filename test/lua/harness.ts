// A VM with a few host functions, for running Lua in tests.

import { WAIT } from "../../src/lua/api.ts";
import { compile } from "../../src/lua/compile.ts";
import { readImage, VmLog } from "../../src/lua/image.ts";
import { createVm } from "../../src/lua/vm.ts";
import { Refusal } from "../../src/protocol/errors.ts";
import { DEFAULT_LIMITS } from "../../src/protocol/limits.ts";
import { EMPTY_TABLE } from "../../src/protocol/values.ts";

export const all = (values, read = "value") => Array.from({ length: values.count }, (_, i) => values[read](i));

const DIALOG = new Map([["say", { name: "say", run: (call) => [call.subject, ...all(call)] }]]);
const GET = { name: "get", run: (call) => all(call) };

const LIBRARY = {
  functions: [
    { name: "echo", run: (call) => all(call) },
    { name: "wait", run: () => WAIT },
    { name: "host", run: (call) => call.context.host(call) ?? [] },
    { name: "dialog", run: (call) => [{ bound: DIALOG, subject: call.text(0) }] },
    {
      name: "refuse",
      run() {
        throw new Refusal("no", "timers");
      },
    },
    {
      name: "twice",
      source: "local echo = ... return function(f) return echo(f() + f()) end",
      helpers: [{ name: "twice", run: (call) => all(call) }],
    },
  ],
  computed: new Map([["who", (context) => context.who ?? null]]),
  methods: { dialog: DIALOG, handle: new Map([["get", GET]]) },
  indexHandle: (_, id, key) => (key === "get" ? GET : `${key} of ${id}`),
};

/** One whole piece, which holds the fields of `held` by their names. */
export function writeImage(vm, held) {
  const log = new VmLog(vm);
  for (const [key, value] of Object.entries(held)) log.hold(key, () => value);
  return log.write();
}

/** With an `image`, in one piece or several, of `{ env, state }`, it goes on from there, and gives whatever else the image holds as `held`. */
export function machine(options = {}) {
  const { limits: overrides = {}, state: contents = EMPTY_TABLE, now = 0, random = 0.5, image, chunkFor } = options;
  const limits = { ...DEFAULT_LIMITS, ...overrides };
  const roots = new Set();
  const host = {
    limits,
    now: () => now,
    random: () => random,
    memoryAllowed: () => ({ bytes: limits.memory_bytes, limit: "memory_bytes" }),
    roots: () => roots,
  };
  const read = image && readImage(LIBRARY, host, [image].flat(), chunkFor);
  const vm = read?.vm ?? createVm(LIBRARY, host);
  const held = read && Object.fromEntries(read.held);
  const state = held?.state ?? vm.savedTable(contents);
  const env = held?.env ?? vm.environment(state);
  roots.add(env);
  const chunk = (code, name = "/test") => compile(name, code, limits);

  function start(code, args = [], context = {}) {
    const fiber = env.start(chunk(code), args, context);
    roots.add(fiber);
    return fiber;
  }

  /** Runs a fiber until it ends or waits. */
  function settle(fiber, sliceMs = 2) {
    for (let slices = 1; ; slices++) {
      const outcome = fiber.run(sliceMs);
      if (outcome.status !== "paused") return { ...outcome, slices };
    }
  }

  function finish(fiber, sliceMs = 2) {
    const outcome = settle(fiber, sliceMs);
    if (outcome.status === "failed") throw outcome.error;
    if (outcome.status === "waiting") throw new Error("still waiting");
    return outcome.results;
  }

  const run = (code, args = [], context = {}) => all(finish(start(code, args, context)));

  function failure(code, context = {}) {
    const outcome = settle(start(code, [], context));
    if (outcome.status !== "failed") throw new Error(`expected a failure, but it is ${outcome.status}`);
    return outcome.error;
  }

  return { vm, held, env, state, roots, chunk, start, settle, finish, run, failure };
}

export const run = (code, args = []) => machine().run(code, args);
export const failure = (code) => machine().failure(code);
