// A program that runs beside this one, and ends with it.

import { type ChildProcess, type ChildProcessByStdio, type SpawnOptions, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { Refusal } from "../../protocol/errors.ts";

export interface Launch extends Pick<SpawnOptions, "cwd" | "env" | "uid" | "gid"> {
  /** What messages call it. */
  readonly name: string;
  readonly file: string;
  readonly args: readonly string[];
  /** Matches what it has written to that stream, once it takes clients. */
  readonly ready: readonly [stream: "stdout" | "stderr", pattern: RegExp];
  readonly stopSignal: NodeJS.Signals;
  /** Ends it at once, if this process dies first. */
  readonly killSignal: "KILL" | "QUIT";
  /** Hears each line that it writes to standard error. */
  readonly onLog?: (line: string) => void;
  /** Hears that it has ended after it was ready, without being told to. */
  readonly onDeath?: (report: string) => void;
}

const KEPT_CHARACTERS = 4000;
const LINES_SHOWN = 5;
const STOP_PATIENCE_MS = 30_000;

/** The shell becomes the program. It leaves behind a watcher, whose pipe closes however this process ends. */
const WATCHED = '{ read -r _ <&3 || kill -s "$0" $$; } >/dev/null 2>&1 & exec "$@" 3<&-';

export class Child {
  /** The end of what it has written. */
  readonly output = { stdout: "", stderr: "" };
  /** Rejects with a Refusal, quoting its last words, if it ends first. */
  readonly ready: Promise<void>;
  readonly ended: Promise<void>;
  private readonly process: ChildProcess;
  private readonly stopSignal: NodeJS.Signals;
  private stopping = false;

  constructor(launch: Launch) {
    const { name, file, args, ready, stopSignal, killSignal, onLog, onDeath, ...options } = launch;
    const [stream, pattern] = ready;
    // Detached, so that a terminal's Ctrl-C reaches only the parent, which chooses the order of stopping.
    const child = spawn("/bin/sh", ["-c", WATCHED, killSignal, file, ...args], {
      ...options,
      detached: true,
      stdio: ["ignore", "pipe", "pipe", "pipe"],
    }) as ChildProcessByStdio<null, Readable, Readable>;
    child.on("exit", () => (child.stdio[3] as Writable).on("error", () => {}).end("\n"));
    this.process = child;
    this.stopSignal = stopSignal;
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
    const { exitCode, signalCode } = this.process;
    return !this.stopping && (signalCode !== null || (exitCode ?? 0) !== 0);
  }

  async stop(signal = this.stopSignal): Promise<void> {
    if (!this.stopping) this.process.kill(signal);
    this.stopping = true;
    const impatience = setTimeout(() => this.process.kill("SIGKILL"), STOP_PATIENCE_MS);
    await this.ended;
    clearTimeout(impatience);
  }
}
