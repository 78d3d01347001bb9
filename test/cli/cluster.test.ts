import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { tallyWorld } from "../store/tally.ts";
import { Client } from "../support/client.ts";
import { runMummer } from "../support/process.ts";
import { needsServices, serviceFolder } from "../support/services.ts";

async function spawnCluster(world: string, data: string, nodes: number) {
  const args = ["cluster", `--nodes=${nodes}`, "--world", world, "--data", data, "--telnet-port=0", "--http-port=0"];
  const child = spawn(process.execPath, [resolve("bin/mummer.js"), ...args], { env: { PATH: process.env.PATH } });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) child[stream].on("data", (text) => (output[stream] += text));
  const exited = once(child, "close");
  const stop = (signal = "SIGINT") => {
    child.kill(signal);
    return exited;
  };
  onTestFinished(() => stop(), 60_000);
  await Promise.race([once(child.stdout, "data"), exited]);
  expect(output.stdout, output.stderr).toContain("is open");
  const numbers = (pattern: RegExp) => [...output.stdout.matchAll(pattern)].map(([, number]) => Number(number));
  const children = execFileSync("pgrep", ["-P", String(child.pid)], { encoding: "utf8" })
    .trim()
    .split("\n");
  return { output, exited, stop, children, ports: numbers(/telnet \S+ (\d+)/g), nodes: numbers(/process (\d+)/g) };
}

function isRunning(pid: string) {
  try {
    return process.kill(Number(pid), 0);
  } catch {
    return false;
  }
}

test("mummer cluster serves one world from each node, keeps it, and leaves nothing running", async (context) => {
  needsServices(context);
  const [{ cwd: world }, data] = [tallyWorld(), join(serviceFolder(), "data")];
  const first = await spawnCluster(world, data, 2);
  expect(first.children).toHaveLength(4);
  const [ann, bob] = await Promise.all(first.ports.map((port) => Client.telnet(port)));
  await ann.signUp("Ann");
  await bob.signUp("Bob");
  await ann.ask("notch", "Notch 1.");
  await bob.ask("notch", "Notch 2.");
  await bob.ask(String(/claim \S+/.exec(first.output.stdout)), "now an admin");
  const password = readFileSync(join(data, "postgres", "password"), "utf8");
  const commands = execFileSync("ps", ["-ww", "-o", "args", "-p", first.children.join()], { encoding: "utf8" });
  expect(await first.stop()).toEqual([0, null]);
  await ann.expect("Everything has been saved.");
  expect(first.children.filter(isRunning)).toEqual([]);
  expect(commands + JSON.stringify(first.output)).not.toContain(password);
  expect(first.output.stderr).not.toMatch(/"level":[456]0/);

  const second = await spawnCluster(world, data, 1);
  expect(second.output.stdout).not.toContain("claim");
  expect(await (await Client.telnet(second.ports[0])).logIn("Ann")).toContain("The tally is 2.");
  process.kill(second.nodes[0], "SIGKILL");
  expect(await second.exited).toEqual([1, null]);
  expect(second.output.stderr).toContain("node1 has ended (SIGKILL).");
  expect(second.children.filter(isRunning)).toEqual([]);
}, 120_000);

test("mummer cluster starts a service again, and can be started again after it was killed", async (context) => {
  needsServices(context);
  const [{ cwd: world }, data] = [tallyWorld(), join(serviceFolder(), "data")];
  const first = await spawnCluster(world, data, 1);
  const ann = await Client.telnet(first.ports[0]);
  await ann.signUp("Ann");
  const nats = first.children.find((pid) => readFileSync(`/proc/${pid}/comm`, "utf8").startsWith("nats"));
  process.kill(Number(nats), "SIGKILL");
  await ann.expect("The world is paused");
  await ann.ask("notch", "Notch 1.");
  expect(first.output.stderr).toMatch(/NATS has ended \(SIGKILL\).*Starting it again/s);

  await first.stop("SIGKILL");
  await ann.closed;
  const second = await spawnCluster(world, data, 1);
  expect(await (await Client.telnet(second.ports[0])).logIn("Ann")).toContain("The tally is 1.");
}, 120_000);

test("mummer cluster does not pass over services that the settings name", async () => {
  const { code, stderr } = await runMummer(["cluster"], { env: { MUMMER_DATABASE_URL: "postgres://unused/db" } });
  expect([code, stderr]).toEqual([1, expect.stringContaining("starts its own services")]);
});
