// A real server in this process, with players on sockets.

import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { onTestFinished } from "vitest";
import { Client } from "../support/client.ts";
import { serveWorld } from "../support/stage.ts";

export const APOLOGY = "Something went wrong. Whoever built this has been told.";

export async function serve(scripts = {}, limits = {}, overrides = {}) {
  const server = await serveWorld(scripts, limits, "", overrides);
  async function join(name: string, role?) {
    const client = await Client.telnet(server.telnetPort);
    onTestFinished(() => client.drop());
    await client.signUp(name);
    if (role) server.engine.world.accounts.setRole(name, role);
    return client;
  }
  return { ...server, world: server.engine.world, join };
}

let roundTrips = 0;

/** Gives all that the client has been sent and has not read yet. */
export function catchUp(client: Client) {
  const word = `xyzzy${++roundTrips}`;
  return client.ask(`/${word}`, `You cannot "${word}"`);
}

setFlagsFromString("--expose-gc");
setFlagsFromString("--allow-natives-syntax");
const collect = runInNewContext("gc");
const finishCompiling = runInNewContext("() => %FinalizeOptimization()");

export function liveMiB() {
  // While V8 optimises a function on another thread, it holds on to whatever that function last worked on.
  finishCompiling();
  collect();
  collect();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 2 ** 20;
}
