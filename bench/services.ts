// A PostgreSQL and a NATS for one benchmark.

import { execFileSync } from "node:child_process";
import { chmodSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startNats } from "../src/cluster/local/nats.ts";
import { startPostgres } from "../src/cluster/local/postgres.ts";
import type { Folder } from "./folder.ts";
import { cpuMsOf, MUMMER } from "./server.ts";

export interface Services {
  /** What a node needs to use them. */
  readonly env: NodeJS.ProcessEnv;
  cpuMs(): number;
  stop(): Promise<void>;
}

/** The database starts with the folder's accounts. */
export async function startServices({ world, data }: Folder): Promise<Services> {
  const folder = mkdtempSync(join(tmpdir(), "mummer-bench-"));
  chmodSync(folder, 0o711);
  const [postgres, nats] = [await startPostgres(join(folder, "postgres")), await startNats(join(folder, "nats"))];
  const env = { MUMMER_DATABASE_URL: postgres.url, MUMMER_NATS_URL: nats.url };
  execFileSync(process.execPath, [MUMMER, "migrate", "--world", world, "--data", data], { env });
  return {
    env,
    cpuMs: () => [...withChildren(Number(postgres.pid)), Number(nats.pid)].reduce((sum, pid) => sum + cpuMsOf(pid), 0),
    async stop(): Promise<void> {
      await Promise.all([postgres.stop(), nats.stop()]);
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

function withChildren(pid: number): number[] {
  return [pid, ...(readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g) ?? []).map(Number)];
}
