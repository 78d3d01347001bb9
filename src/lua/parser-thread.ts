// Parses long scripts on another thread, since fengari's parser cannot pause.

import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";
import type { Preparsed } from "./compile.ts";

/** The thread takes about 15 MiB, so it ends after this long without work. */
const IDLE_MS = 10_000;

let current: ParserThread | undefined;

class ParserThread {
  private readonly worker = new Worker(createRequire(import.meta.url).resolve("#parser-worker"), { execArgv: [] });
  private readonly waiting: PromiseSettlers[] = [];
  private readonly idle = setTimeout(() => this.waiting.length === 0 && this.end(), IDLE_MS).unref();

  constructor() {
    this.worker.on("message", (parsed: Preparsed) => {
      this.waiting.shift()?.resolve(parsed);
      this.idle.refresh();
      if (this.waiting.length === 0) this.worker.unref();
    });
    this.worker.on("error", (error) => {
      this.end();
      for (const { reject } of this.waiting) reject(error);
    });
  }

  parse(name: string, source: string): Promise<Preparsed> {
    this.worker.ref();
    this.worker.postMessage([name, source]);
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  private end(): void {
    current = undefined;
    clearTimeout(this.idle);
    void this.worker.terminate();
  }
}

interface PromiseSettlers {
  resolve(parsed: Preparsed): void;
  reject(error: Error): void;
}

/** Gives what `compile` can then take in a few milliseconds. */
export function parseElsewhere(name: string, source: string): Promise<Preparsed> {
  current ??= new ParserThread();
  return current.parse(name, source);
}
