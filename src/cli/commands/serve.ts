// `mummer serve`: runs a world until a signal stops it.

import { isIPv6 } from "node:net";
import { setFlagsFromString } from "node:v8";
import type { Command } from "commander";
import { loadSettings } from "../../server/settings.ts";
import { type StoreOptions, withStoreOptions } from "../folder-options.ts";
import { firstStopSignal } from "../stop-signal.ts";

interface ServeOptions extends StoreOptions {
  readonly natsUrl?: string;
  readonly role?: string;
  readonly host?: string;
  readonly telnetPort?: string;
  readonly httpPort?: string;
  readonly watch?: boolean;
}

export function addServeCommand(program: Command): void {
  withStoreOptions(program.command("serve"))
    .description("serve a world over telnet and WebSocket")
    .option("--host <host>", "the address to listen on; 0.0.0.0 lets other machines in (default: 127.0.0.1)")
    .option("--telnet-port <port>", "0 takes any free port (default: 4000)")
    .option("--http-port <port>", "0 takes any free port (default: 4080)")
    .option("--watch", "take in scripts as their files change")
    .option("--nats-url <url>", "a cluster's NATS; with --database-url, this process is one of its nodes")
    .option("--role <role>", "in a cluster, gateway only holds connections and world only runs objects (default: all)")
    .action(serve);
}

async function serve({ telnetPort, httpPort, databaseUrl, natsUrl, ...flags }: ServeOptions): Promise<void> {
  const settings = loadSettings(
    { ...flags, telnet_port: telnetPort, http_port: httpPort, database_url: databaseUrl, nats_url: natsUrl },
    process.env,
  );
  const stopSignal = firstStopSignal();
  // From one busy moment V8 would conclude that tasks and calls live long, and make all later ones in its old space.
  setFlagsFromString("--no-allocation-site-pretenuring");
  // Loaded here so that the other commands start quickly.
  const [{ default: pino }, { startServer }] = await Promise.all([import("pino"), import("../../server/server.ts")]);
  // A log on a full disk is no reason to stop. Its lines wait, and go out with the next.
  const destination = pino.destination({ dest: process.stderr.fd, sync: true }).on("error", () => {});
  const log = pino({ level: settings.log_level }, destination);
  const server = await startServer(settings, log);

  const host = ["0.0.0.0", "::"].includes(settings.host) ? "localhost" : settings.host;
  const lines = [
    `${settings.name} is open. Ctrl-C stops it.`,
    ...(server.telnetPort ? [`  telnet ${host} ${server.telnetPort}`] : []),
    ...(server.telnetTlsPort ? [`  telnet over TLS on port ${server.telnetTlsPort}`] : []),
    `  ${server.telnetTlsPort ? "https" : "http"}://${isIPv6(host) ? `[${host}]` : host}:${server.httpPort}/`,
  ];
  if (server.claimCode)
    lines.push("There is no admin yet. To become one, log in and type:", `  claim ${server.claimCode}`);
  if (server.claimCode && settings.sign_ups !== "open") lines.push("That code is also your invitation to sign up.");
  console.log(`${lines.join("\n")}\n`);

  log.info({ signal: await Promise.race([stopSignal, server.shutdownAsked]) }, "stopping");
  const isSaved = await server.stop();
  // A node that is cut off cannot tell whether the others have taken its share already, leaving it nothing to save.
  process.exit(isSaved || settings.nats_url ? 0 : 1);
}
