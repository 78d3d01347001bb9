// A program that runs beside this one, and ends with it.

import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { Refusal } from "../../protocol/errors.ts";

export interface Launch extends Pick<SpawnOptions, "cwd" | "env" | "uid" | "gid"> {
  /** What messages call it. */
  readonly name: string;
  readonly file: string;
  readonly args: readonly string[];
  /** Matches what it has written to that stream, once it takes clients. */
  readonly ready: readonly [stream: "stdout" | "stderr", pattern: RegExp];
  readonly stopSignal: NodeJS.Signals;
  /** Hears each line that it writes to standard error. */
  readonly onLog?: (line: string) => void;
  /** Hears that it has ended after it was ready, without being told to. */
  readonly onDeath?: (report: string) => void;
}

const KEPT_CHARACTERS = 4000;
const LINES_SHOWN = 5;
const STOP_PATIENCE_MS = 30_000;

const running = new Set<Child>();
process.on("exit", () => {
  for (const child of running) void child.stop();
});

export class Child {
  /** The end of what it has written. */
  readonly output = { stdout: "", stderr: "" };
  /** Rejects with a Refusal, quoting its last words, if it ends first. */
  readonly ready: Promise<void>;
  readonly ended: Promise<void>;
  private readonly process: ChildProcess;
  private readonly stopSignal: NodeJS.Signals;
  private stopping = false;

  constructor({ name, file, args, ready: [stream, pattern], stopSignal, onLog, onDeath, ...options }: Launch) {
    // Detached, so that a terminal's Ctrl-C reaches only the parent, which chooses the order of stopping.
    const child = spawn(file, args, { ...options, detached: true, stdio: ["ignore", "pipe", "pipe"] });
    this.process = child;
    this.stopSignal = stopSignal;
    running.add(this);
    for (const each of ["stdout", "stderr"] as const) {
      child[each].setEncoding("utf8").on("data", (text: string) => {
        this.output[each] = this.output[each].slice(-KEPT_CHARACTERS) + text;
      });
    }
    if (onLog) createInterface({ input: child.stderr }).on("line", onLog);
    child.on("error", (error) => {
      this.output.stderr += error.message;
    });
    this.ended = new Promise((resolve) => child.on("close", () => resolve()));
    this.ready = new Promise((resolve, reject) => {
      let wasReady = false;
      child[stream].on("data", () => {
        wasReady ||= pattern.test(this.output[stream]);
        if (wasReady) resolve();
      });
      child.on("close", (code, signal) => {
        running.delete(this);
        const lastWords = onLog ? [] : this.output.stderr.trim().split("\n").slice(-LINES_SHOWN);
        const report = (what: string): string =>
          [`${name} ${what} (${signal ?? `exit code ${code}`}).`, ...lastWords].join("\n  ");
        if (!wasReady) reject(new Refusal(report("did not start")));
        else if (!this.stopping) onDeath?.(report("has ended"));
      });
    });
  }

  get pid(): number | undefined {
    return this.process.pid;
  }

  /** It has ended by itself, with an error or a signal. */
  get failed(): boolean {
    return !this.stopping && !running.has(this) && this.process.exitCode !== 0;
  }

  async stop(signal = this.stopSignal): Promise<void> {
    if (!this.stopping) this.process.kill(signal);
    this.stopping = true;
    const impatience = setTimeout(() => this.process.kill("SIGKILL"), STOP_PATIENCE_MS);
    await this.ended;
    clearTimeout(impatience);
  }
}
