// A private nats-server, on a free loopback port.

import { mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Refusal } from "../../protocol/errors.ts";
import type { Launch } from "./child.ts";
import { folderWith, freePort, LOOPBACK, newPassword, type Service, searchPath, startService } from "./service.ts";

/** Throws a Refusal that says what to install. */
export function findNats(): string {
  const folder = folderWith("nats-server", [...searchPath(), "/usr/sbin"]);
  if (folder) return join(folder, "nats-server");
  throw new Refusal("NATS is not installed: there is no nats-server on PATH. On Debian: apt-get install nats-server");
}

/** The folder holds only its configuration, which keeps the password out of the list of processes. */
export async function startNats(folder: string, onDeath?: Launch["onDeath"]): Promise<Service> {
  const file = findNats();
  const [port, password] = [await freePort(), newPassword()];
  const configuration = resolve(folder, "nats.conf");
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const settings = { host: LOOPBACK, port, authorization: { user: "mummer", password } };
  writeFileSync(configuration, JSON.stringify(settings, null, 2), { mode: 0o600 });
  return startService(`nats://mummer:${password}@${LOOPBACK}:${port}`, {
    name: "NATS",
    file,
    args: ["--config", configuration],
    ready: ["stderr", /Server is ready/],
    stopSignal: "SIGINT",
    killSignal: "KILL",
    onDeath,
  });
}
