import { chownSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import Database from "libsql";
import { expect, test } from "vitest";
import { Client, PASSWORD } from "../support/client.ts";
import { type Files, writeFiles } from "../support/folders.ts";
import { everyNth } from "../support/full-run.ts";
import { runMummer, spawnServer } from "../support/process.ts";
import { annOn, tallyOn, tallyWorld } from "./tally.ts";

async function playAndBackUp(): Promise<Files> {
  const world = tallyWorld();
  const server = await spawnServer(world);
  const ann = await annOn(server);
  await ann.ask("notch", "Notch 1.");
  expect((await runMummer(["backup", "one.db"], world)).code).toBe(0);
  await ann.ask("notch", "Notch 2.");
  await server.kill("SIGKILL");
  const names = ["one.db", ...readdirSync(world.data).map((name) => join("data", name))];
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(world.cwd, name))]));
}

let played: Files | undefined;

/** The backup holds a tally of 1. The server was killed at 2, so its log is still there. */
async function backedUp() {
  played ??= await playAndBackUp();
  const world = tallyWorld();
  writeFiles(world.cwd, played);
  return { ...world, backup: join(world.cwd, "one.db") };
}

test("a backup taken during play holds all that was seen before it began", async () => {
  const { cwd } = tallyWorld();
  const ann = await annOn(await spawnServer({ cwd }));
  let seen = 0;
  const notch = () => ann.ask("notch", `Notch ${++seen}.`);
  while (seen < 20) await notch();
  let over = false;
  const backup = runMummer(["backup", "my world's? #1.db"], { cwd }).finally(() => {
    over = true;
  });
  while (!over) await notch();
  expect(await backup).toMatchObject({ code: 0, stderr: "" });
  expect(readdirSync(cwd).toSorted()).toEqual(["data", "hall.lua", "mummer.toml", "my world's? #1.db"]);
  expect(statSync(join(cwd, "my world's? #1.db")).mode & 0o077).toBe(0);

  expect((await runMummer(["restore", "my world's? #1.db", "--data", "new/data"], { cwd })).code).toBe(0);
  const tally = await tallyOn(await spawnServer({ cwd, data: "new/data" }));
  expect(tally).toBeGreaterThanOrEqual(20);
  expect(tally).toBeLessThanOrEqual(seen);
});

test("a restore keeps what it replaces, as a data folder that can be served", async () => {
  const { cwd } = await backedUp();
  const { stdout } = await runMummer(["restore", "one.db"], { cwd });
  expect(await tallyOn(await spawnServer({ cwd }))).toBe(1);
  expect(await tallyOn(await spawnServer({ cwd, data: /now in (.*)\. Delete/.exec(stdout)?.[1] }))).toBe(2);
});

test("a damaged folder is neither served nor backed up, and a restore mends it", async () => {
  const { cwd, file } = await backedUp();
  await (await spawnServer({ cwd })).kill("SIGTERM");
  writeFileSync(file, readFileSync(file).fill(0xaa, 8192));
  await expect(spawnServer({ cwd })).rejects.toThrow(/code 1:\nerror: .*mummer.db is damaged.*mummer restore FILE/);
  expect((await runMummer(["backup", "two.db"], { cwd })).stderr).toContain("mummer.db is damaged");
  expect(existsSync(join(cwd, "two.db"))).toBe(false);
  await runMummer(["restore", "one.db"], { cwd });
  expect(await tallyOn(await spawnServer({ cwd }))).toBe(1);
});

function alter(file, sql) {
  const db = new Database(file);
  db.exec(`${sql}; PRAGMA wal_checkpoint(TRUNCATE)`);
  db.close();
}

const cutShort = (table) => `UPDATE ${table} SET value = substr(value, 1, 5)`;

test.each(
  everyNth(2, [
    [cutShort("places"), "in places cannot be read"],
    [cutShort("accounts"), '"ann" in accounts cannot be read'],
    [cutShort("scripts"), "in scripts cannot be read"],
    ["ALTER TABLE timers RENAME value TO valve", "mummer.db is damaged"],
    ["PRAGMA application_id = 7", "its header is damaged"],
  ]),
)("damage that SQLite does not see is refused by serve, backup and restore: %s", async (sql, cause) => {
  const { cwd, file, backup } = await backedUp();
  for (const each of [file, backup]) alter(each, sql);
  await expect(spawnServer({ cwd })).rejects.toThrow(new RegExp(`code 1:\nerror: .*${cause}.*mummer restore FILE`));
  expect((await runMummer(["backup", "two.db"], { cwd })).stderr).toContain(cause);
  expect(existsSync(join(cwd, "two.db"))).toBe(false);
  expect((await runMummer(["restore", "one.db"], { cwd })).stderr).toContain("one.db is damaged");
});

test("a damaged object is named in the log when it is first needed, and is not written over", async () => {
  const { cwd, file } = await backedUp();
  alter(file, cutShort("objects"));
  const server = await spawnServer({ cwd });
  const ann = await Client.telnet(server.telnetPort);
  await ann.ask(`connect Ann ${PASSWORD}`, "could not be loaded");
  expect((await server.kill("SIGTERM")).stderr).toContain("in objects cannot be read");
  expect((await runMummer(["backup", "two.db"], { cwd })).stderr).toContain("in objects cannot be read");
});

test.runIf(process.getuid?.() === 0)("what root restores belongs to the data folder's owner", async () => {
  const { cwd } = await backedUp();
  const data = join(cwd, "theirs");
  mkdirSync(data);
  chownSync(data, 1234, 1234);
  for (const _ of ["afresh", "over that"]) await runMummer(["restore", "one.db", "--data", data], { cwd });
  const owners = readdirSync(data, { recursive: true }).map((name) => statSync(join(data, name)).uid);
  expect(new Set(owners)).toEqual(new Set([1234]));
});

test.each([
  ["backup", "pg_dump"],
  ["restore", "pg_restore"],
])("%s sends a world in PostgreSQL to %s", async (command, tool) => {
  const { code, stderr } = await runMummer([command, "one.db"], {
    env: { MUMMER_DATABASE_URL: "postgres://unused/db" },
  });
  expect([code, stderr]).toEqual([1, expect.stringContaining(tool)]);
});

test("what cannot be done is refused with its cause, and changes nothing", async () => {
  const { cwd, data, backup } = await backedUp();
  const bytes = readFileSync(backup);
  const refusal = async (...args: string[]) => {
    const { code, stderr } = await runMummer(args, { cwd });
    expect([code, stderr]).toEqual([1, expect.stringMatching(/^error: .*\n$/)]);
    return stderr;
  };
  expect(await refusal("backup", "one.db")).toContain("exists already");
  expect(await refusal("backup", "data/mummer.db")).toContain("exists already");
  expect(await refusal("backup", "gone/two.db")).toContain("There is no folder gone.");
  expect(await refusal("backup", "gone/")).toContain("Name a file, such as gone/world.db.");
  expect(await refusal("backup", "data")).toContain("Name a file, such as data/world.db.");
  expect(await refusal("backup", "two.db", "--data", "gone")).toContain("There is no saved world");
  expect(await refusal("restore", "gone.db")).toContain("no such file or directory");
  expect(await refusal("restore", "data")).toContain("it is not a file");
  for (const bad of ["", "notes\n".repeat(200), gzipSync(bytes), bytes.subarray(0, bytes.length - 4096)]) {
    writeFileSync(join(cwd, "bad.db"), bad);
    expect(await refusal("restore", "bad.db")).toContain("bad.db is damaged, compressed, or not from");
  }
  writeFileSync(join(cwd, "bad.db"), Buffer.from(bytes).fill(9, 62, 64));
  expect(await refusal("restore", "bad.db")).toContain("newer Mummer");
  const server = await spawnServer({ cwd });
  expect(await refusal("restore", "one.db")).toContain("in use by another Mummer process");
  expect(await tallyOn(server)).toBe(2);
  expect(readFileSync(backup).equals(bytes)).toBe(true);
  expect(readdirSync(data).toSorted()).toEqual(["mummer.db", "mummer.db-shm", "mummer.db-wal", "mummer.lock"]);
});
