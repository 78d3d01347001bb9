// The thread that asks PostgreSQL on behalf of a BlockingReader.

import { setTimeout as delay } from "node:timers/promises";
import { workerData } from "node:worker_threads";
import pg from "pg";
import type { Answer, ReaderSetup } from "./blocking-reader.ts";

const RETRY_MS = 250;
/** The classes of error that a query brings on itself, and that trying again would not mend. */
const OWN_FAULT = /^(22|42|54)/;

const { config, port, answered }: ReaderSetup = workerData;
const pool = new pg.Pool({ ...config, max: 1 }).on("error", () => {});
pool.on("connect", (client) => client.on("error", () => {}));

async function answer(query: pg.QueryConfig): Promise<Answer> {
  for (;;) {
    try {
      return { rows: (await pool.query(query)).rows };
    } catch (error) {
      if (error instanceof pg.DatabaseError && OWN_FAULT.test(error.code ?? "")) return { failure: error.message };
      await delay(RETRY_MS);
    }
  }
}

port.on("message", async (query: pg.QueryConfig) => {
  port.postMessage(await answer(query));
  Atomics.add(answered, 0, 1);
  Atomics.notify(answered, 0);
});
