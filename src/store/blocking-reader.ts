// Reads from PostgreSQL for code that cannot wait, by holding its thread still while another thread asks.

import { createRequire } from "node:module";
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from "node:worker_threads";
import type { PoolConfig, QueryConfig } from "pg";

export interface ReaderSetup {
  readonly config: PoolConfig;
  readonly port: MessagePort;
  /** Counts the answers. */
  readonly answered: Int32Array;
}

export type Answer = { readonly rows: unknown[] } | { readonly failure: string };

/** The process can do nothing else meanwhile, not even stop, so it does not wait out a longer outage. */
const PATIENCE_MS = 30_000;

export class BlockingReader {
  /** How many queries there have been. */
  count = 0;
  private readonly config: PoolConfig;
  private readonly onStalled: () => void;
  private readonly answered = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  /** It starts at the first query, since a gateway makes none. */
  private thread: { readonly worker: Worker; readonly port: MessagePort } | undefined;
  private closed = false;

  /** After `onStalled` it counts as closed. */
  constructor(config: PoolConfig, onStalled: () => void) {
    this.config = config;
    this.onStalled = onStalled;
  }

  /** Once the reader is closed it finds nothing, so its node must commit no more. */
  query<Row>(query: QueryConfig): Row[] {
    if (this.closed) return [];
    this.thread ??= this.start();
    const before = Atomics.load(this.answered, 0);
    this.count++;
    this.thread.port.postMessage(query);
    // The notice of the last answer may come only now, and wake it for nothing.
    while (Atomics.load(this.answered, 0) === before) {
      if (Atomics.wait(this.answered, 0, before, PATIENCE_MS) !== "timed-out") continue;
      this.closed = true;
      this.onStalled();
      return [];
    }
    const answer: Answer = receiveMessageOnPort(this.thread.port)?.message;
    if ("failure" in answer) throw new Error(answer.failure);
    return answer.rows as Row[];
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.thread?.worker.terminate();
  }

  private start(): { worker: Worker; port: MessagePort } {
    const { port1, port2 } = new MessageChannel();
    const workerData: ReaderSetup = { config: this.config, port: port2, answered: this.answered };
    const file = createRequire(import.meta.url).resolve("#postgres-worker");
    return { worker: new Worker(file, { execArgv: [], workerData, transferList: [port2] }), port: port1 };
  }
}
