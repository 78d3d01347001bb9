import { once } from "node:events";
import { readFileSync, renameSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { Client, PASSWORD } from "../support/client.ts";
import { type Files, readFiles, tempFolder, writeFiles } from "../support/folders.ts";
import { everyNth } from "../support/full-run.ts";
import { runMummer, type ServerProcess, spawnServer } from "../support/process.ts";

let initialFiles: Files | undefined;

async function newWorld() {
  if (initialFiles) return tempFolder(initialFiles);
  const cwd = tempFolder();
  await runMummer(["init", "."], { cwd });
  initialFiles = readFiles(cwd);
  return cwd;
}

async function connect(server: ServerProcess) {
  const client = await Client.telnet(server.telnetPort);
  onTestFinished(() => client.drop());
  return client;
}

test("a new world can be played and claimed, and logs only JSON with no warning", async () => {
  const cwd = await newWorld();
  const server = await spawnServer({ cwd });
  expect((await fetch(`http://127.0.0.1:${server.httpPort}/readyz`)).status).toBe(200);
  const ann = await connect(server);
  expect(await ann.signUp("Ann")).toContain("Village green");
  await ann.ask("work pump", "soaks your boots");
  await ann.ask("look", "a spreading puddle");
  await ann.ask("north", "Duck pond");
  await ann.ask("feed ducks", "Try the bakery");
  await ann.ask("south", "Village green");
  await ann.ask("east", "Odile the baker");
  await ann.ask("talk baker", "Is there a bun to spare?");
  await ann.ask("1", "the ducks won't know");
  await ann.ask("west", "Village green");
  await ann.ask("north", "Duck pond");
  await ann.ask("feed ducks", "The bun is gone");
  await ann.ask(`claim ${server.claimCode}`, "admin");

  const { stderr } = await server.kill("SIGTERM");
  const logs = stderr.trim().split("\n");
  expect(logs.filter((line) => JSON.parse(line).level > 30)).toEqual([]);
  expect((await spawnServer({ cwd })).claimCode).toBeUndefined();
});

test("outside any world it serves the starter world", async () => {
  expect(await (await connect(await spawnServer())).signUp("Ann")).toContain("Exits:");
});

test("an admin added beforehand can log in, and no code is printed", async () => {
  const cwd = await newWorld();
  await runMummer(["account", "add", "Ann", "--role", "admin", "--password-stdin"], { cwd, input: `${PASSWORD}\n` });
  const server = await spawnServer({ cwd });
  expect(server.output.stdout).not.toContain("claim");
  expect(await (await connect(server)).logIn("Ann")).toContain("Village green");
});

test.each(everyNth(3, ["SIGINT", "SIGTERM", "SIGHUP"] as const))(
  "%s closes connections, keeps the world and exits with 0",
  async (signal) => {
    const cwd = await newWorld();
    const server = await spawnServer({ cwd });
    const ann = await connect(server);
    await ann.signUp("Ann");
    await ann.ask("work pump", "soaks your boots");
    expect((await server.kill(signal)).code).toBe(0);
    await ann.closed;
    expect(await (await connect(await spawnServer({ cwd }))).logIn("Ann")).toContain("a spreading puddle");
  },
);

test("a second signal ends it at once", async () => {
  const server = await spawnServer({ cwd: await newWorld() });
  // While it is paused, both arrive before it can finish stopping.
  for (const signal of ["SIGSTOP", "SIGINT", "SIGTERM", "SIGCONT"] as const) server.kill(signal);
  expect([130, 143]).toContain((await server.exited).code);
});

test.each(["telnet", "http"])("a busy %s port is refused in one line", async (kind) => {
  const holder = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void holder.close());
  await once(holder, "listening");
  const { port } = holder.address() as AddressInfo;
  const args = ["serve", "--telnet-port=0", "--http-port=0", `--${kind}-port=${port}`];
  const { code, stderr } = await runMummer(args, { cwd: await newWorld(), env: { MUMMER_LOG_LEVEL: "silent" } });
  expect([code, stderr]).toEqual([1, expect.stringMatching(new RegExp(`^error: .*${port}.*\n$`))]);
});

test("a second server on one data folder is refused, until the first is killed", async () => {
  const cwd = await newWorld();
  const first = await spawnServer({ cwd });
  await expect(spawnServer({ cwd })).rejects.toThrow(/code 1:\nerror: The data folder .* is in use.*\n$/);
  await first.kill("SIGKILL");
  expect((await spawnServer({ cwd })).telnetPort).toBeGreaterThan(0);
});

test("with mummer.lock deleted, whatever writes is still refused, until the server is killed", async () => {
  const cwd = await newWorld();
  const first = await spawnServer({ cwd });
  const ann = await connect(first);
  await ann.signUp("Ann");
  rmSync(join(cwd, "data", "mummer.lock"));
  expect((await runMummer(["backup", "one.db"], { cwd })).code).toBe(0);
  await expect(spawnServer({ cwd })).rejects.toThrow(/code 1:\nerror: The data folder .* is in use.*\n$/);
  for (const command of [
    "restore one.db",
    "account add Bob --password-stdin",
    "account passwd Ann --password-stdin",
    `migrate --database-url postgres:///unused?host=${cwd}`,
  ]) {
    const { code, stderr } = await runMummer(command.split(" "), { cwd, input: PASSWORD });
    expect([code, stderr], command).toEqual([1, expect.stringContaining("is in use by another Mummer process")]);
  }
  await ann.ask("work pump", "soaks your boots");
  await first.kill("SIGKILL");
  expect(await (await connect(await spawnServer({ cwd }))).logIn("Ann")).toContain("a spreading puddle");
}, 120_000);

test("another world's data is refused untouched, while a world may move, or lose most of its files", async () => {
  const [cwd, world] = [tempFolder(), await newWorld()];
  const data = join(cwd, "data");
  const first = await spawnServer({ cwd: world, data });
  const ann = await connect(first);
  await ann.signUp("Ann");
  await ann.ask("north", "Duck pond");
  await first.kill("SIGTERM");
  await expect(spawnServer({ cwd, data })).rejects.toThrow(
    `code 1:\nerror: The saved data belongs to the world in ${world},`,
  );

  const moved = join(cwd, "moved");
  renameSync(world, moved);
  const second = await spawnServer({ cwd: moved, data });
  expect(await (await connect(second)).logIn("Ann")).toContain("Duck pond");
  expect((await second.kill("SIGTERM")).stderr).not.toContain("removed the scripts");

  rmSync(join(moved, "village"), { recursive: true });
  writeFiles(moved, { "mummer.toml": 'start = "/moor"', "moor.lua": 'set_short("Moor")' });
  const third = await spawnServer({ cwd: moved, data });
  expect(await (await connect(third)).logIn("Ann")).toContain("Moor");
  expect((await third.kill("SIGTERM")).stderr).toContain("removed the scripts whose files are gone");
});

test("a script that does not compile is logged with its line, and the rest runs", async () => {
  const cwd = await newWorld();
  writeFiles(cwd, { "village/well.lua": 'set_short("Well")\nend\n' });
  const server = await spawnServer({ cwd });
  expect(await (await connect(server)).signUp("Ann")).toContain("Village green");
  expect(server.output.stderr).toContain("/village/well:2:");
});

test("with --watch a saved file goes live, and can be exported while the server runs", async () => {
  const cwd = await newWorld();
  const ann = await connect(await spawnServer({ cwd, args: ["--watch"] }));
  await ann.signUp("Ann");
  const text = '\ufeffset_short("Village brown")\r\n';
  writeFiles(cwd, { "village/green.lua": text });
  await vi.waitFor(async () => expect(await ann.ask("look", "Exits:")).toContain("Village brown"), {
    timeout: 15_000,
    interval: 100,
  });
  const out = tempFolder();
  expect((await runMummer(["export", out], { cwd })).code).toBe(0);
  expect(readFileSync(join(out, "village/green.lua"), "utf8")).toBe(text);
});
