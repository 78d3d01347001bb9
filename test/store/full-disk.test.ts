import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { openSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Client } from "../support/client.ts";
import { spawnServer } from "../support/process.ts";
import { annOn, tallyOn, tallyWorld } from "./tally.ts";

const linuxTest = test.runIf(process.platform === "linux");

/** A server whose files may not grow, paused in the middle of the second notch. */
async function stuck() {
  const { cwd, file } = tallyWorld();
  const server = await spawnServer({ cwd });
  const limitFiles = (bytes: number | string) => execFileSync("prlimit", [`--pid=${server.pid}`, `--fsize=${bytes}:`]);
  const ann = await annOn(server);
  await ann.ask("notch", "Notch 1.");
  limitFiles(statSync(`${file}-wal`).size + 100);
  await ann.ask("notch", "The world is paused, because it cannot be saved just now.");
  expect(ann.transcript).not.toContain("Notch 2.");
  return { cwd, file, server, ann, limitFiles };
}

linuxTest("a full disk pauses the world and is named, and play goes on once there is room", async () => {
  const { cwd, file, server, ann, limitFiles } = await stuck();
  const ready = async () => (await fetch(`http://127.0.0.1:${server.httpPort}/readyz`)).status;
  expect(await ready()).toBe(503);
  expect(await (await fetch(`http://127.0.0.1:${server.httpPort}/metrics`)).text()).toContain("\nmummer_paused 1\n");
  limitFiles("unlimited");
  await ann.expect("Notch 2.");
  expect(await ready()).toBe(200);
  expect((await server.kill("SIGKILL")).stderr).toContain(`Cannot use ${file}: the disk is full`);
  expect(await tallyOn(await spawnServer({ cwd }))).toBe(2);
});

linuxTest.each(["SIGTERM", "SIGKILL"] as const)("%s on a full disk keeps what was seen", async (signal) => {
  const { cwd, server, ann } = await stuck();
  const { code, stderr } = await server.kill(signal);
  if (signal === "SIGTERM") expect([code, stderr]).toEqual([1, expect.stringContaining("stopped without a last save")]);
  await ann.closed;
  expect(ann.transcript).not.toMatch(/Notch 2|Everything has been saved/);
  expect(await tallyOn(await spawnServer({ cwd }))).toBe(1);
});

linuxTest("a log on a full disk does not stop the game", async () => {
  const args = [resolve("bin/mummer.js"), "serve", "--telnet-port=0", "--http-port=0"];
  const stdio = ["ignore", "pipe", openSync("/dev/full", "w")];
  const server = spawn(process.execPath, args, { cwd: tallyWorld().cwd, env: {}, stdio });
  onTestFinished(() => void server.kill("SIGKILL"));
  const [banner] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
  const ann = await Client.telnet(Number(/telnet \S+ (\d+)/.exec(banner)?.[1]));
  await ann.signUp("Ann");
  await ann.ask("notch", "Notch 1.");
  server.kill("SIGTERM");
  expect(await once(server, "exit")).toEqual([0, null]);
});
