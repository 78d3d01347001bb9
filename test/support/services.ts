// A real PostgreSQL and a real NATS on free loopback ports, for one test or for a file of them.

import { execFileSync, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { chmodSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { afterAll, inject, onTestFinished, type TestContext } from "vitest";
import { findNats, startNats } from "../../src/cluster/local/nats.ts";
import { findPostgres, startPostgres } from "../../src/cluster/local/postgres.ts";
import type { Service } from "../../src/cluster/local/service.ts";

export interface Services {
  /** `url` names an empty database that is this test's alone. */
  readonly postgres: Service;
  readonly nats: Service;
  /** What `mummer serve` needs to use them. */
  readonly env: { readonly MUMMER_DATABASE_URL: string; readonly MUMMER_NATS_URL: string };
}

/** Skips the test, with the install command, if a program is missing. Under CI it fails instead. */
export function needsServices({ skip }: TestContext): void {
  try {
    findPostgres();
    findNats();
  } catch (error) {
    if (!process.env.CI) skip((error as Error).message);
    throw error;
  }
}

/** A folder that the user postgres may pass through, and that lasts for one test. */
export function serviceFolder(): string {
  const folder = openFolder();
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/**
 * Call it at the top of a file, and its result in each test. The file's tests share the two programs, which are
 * running whenever a test begins.
 */
export function useServices(): (context: TestContext) => Promise<Services> {
  let folder: string | undefined;
  let postgres: Service | undefined;
  let nats: Service | undefined;
  afterAll(async () => {
    await Promise.all([postgres?.stop(), nats?.stop()]);
    if (folder) rmSync(folder, { recursive: true, force: true });
  });
  return async (context) => {
    needsServices(context);
    folder ??= openFolder();
    postgres ??= await startFromTemplate(join(folder, "postgres"));
    nats ??= await startNats(join(folder, "nats"));
    await Promise.all([postgres.start(), nats.start()]);
    const url = await newDatabase(postgres.url);
    return {
      postgres: Object.create(postgres, { url: { value: url } }),
      nats,
      env: { MUMMER_DATABASE_URL: url, MUMMER_NATS_URL: nats.url },
    };
  };
}

/** Stops every process of a service, until the result is called or the test ends. */
export function freeze({ pid }: Service) {
  process.kill(pid, "SIGSTOP");
  const children = spawnSync("pgrep", ["-P", String(pid)], { encoding: "utf8" }).stdout.match(/\d+/g) ?? [];
  for (const child of children) process.kill(Number(child), "SIGSTOP");
  const frozen = [...children.map(Number), pid];
  const thaw = () => {
    for (const each of frozen.splice(0)) process.kill(each, "SIGCONT");
  };
  onTestFinished(thaw);
  return thaw;
}

export async function query(url: string, sql: string) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(sql)).rows;
  } finally {
    await client.end();
  }
}

/** `initdb` takes seconds, so each worker runs it once. */
async function startFromTemplate(folder: string): Promise<Service> {
  const template = join(inject("scratch"), `postgres-${process.pid}`);
  if (!existsSync(template)) await (await startPostgres(template)).stop();
  execFileSync("cp", ["-a", template, folder]);
  return startPostgres(folder);
}

async function newDatabase(url: string): Promise<string> {
  const name = `test_${randomBytes(6).toString("hex")}`;
  await query(url, `CREATE DATABASE ${name}`);
  return new URL(`/${name}`, url).href;
}

function openFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "mummer-"));
  chmodSync(folder, 0o711);
  return folder;
}
