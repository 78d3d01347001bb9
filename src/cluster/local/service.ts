// What a private PostgreSQL and a private NATS have in common.

import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { delimiter, join, resolve } from "node:path";
import { Child, type Launch } from "./child.ts";

export interface Service {
  /** With the credentials. It stays the same across `stop` and `start`. */
  readonly url: string;
  /** Undefined while it is stopped. */
  readonly pid: number | undefined;
  /** Stops it cleanly, unless another signal is given. */
  stop(signal?: NodeJS.Signals): Promise<void>;
  /** Resolves once it takes clients. Does nothing more if it is running. */
  start(): Promise<void>;
}

export const LOOPBACK = "127.0.0.1";

const RESTART_MS = 1000;

/** One that ends without being told to is started again. */
export async function startService(url: string, { onDeath, ...launch }: Launch): Promise<Service> {
  let child: Child | undefined;
  let restart: NodeJS.Timeout | undefined;
  let isWanted = true;
  const restartSoon = (report: string): void => {
    if (!isWanted) return;
    onDeath?.(`${report}\nStarting it again.`);
    restart = setTimeout(() => service.start().catch((error: Error) => restartSoon(error.message)), RESTART_MS);
  };
  const service: Service = {
    url,
    get pid(): number | undefined {
      return child?.pid;
    },
    async stop(signal?: NodeJS.Signals): Promise<void> {
      isWanted = false;
      clearTimeout(restart);
      await child?.stop(signal);
    },
    start(): Promise<void> {
      isWanted = true;
      if (child) return child.ready;
      child = new Child({ ...launch, onDeath: restartSoon });
      void child.ended.then(() => {
        child = undefined;
      });
      return child.ready;
    },
  };
  await service.start();
  return service;
}

/** The first of these folders that holds the program. */
export function folderWith(program: string, folders: readonly string[]): string | undefined {
  return folders.find((folder) => existsSync(join(folder, program)));
}

export function searchPath(): string[] {
  return (process.env.PATH ?? "").split(delimiter).flatMap((folder) => (folder ? [resolve(folder)] : []));
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, LOOPBACK);
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

export function newPassword(): string {
  return randomBytes(24).toString("hex");
}
