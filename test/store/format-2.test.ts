// `format-1/last` holds what commit dd01822 saved, as a single server and as a node, from play in `format-1/world`.
// Only the name of the folder that it was served from has been replaced in them.
// Never make it again.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import Database from "libsql";
import pino from "pino";
import { expect, onTestFinished, test } from "vitest";
import { systemClock } from "../../src/runtime/clock.ts";
import { startServer } from "../../src/server/server.ts";
import { loadSettings } from "../../src/server/settings.ts";
import { openPostgresStore } from "../../src/store/postgres-store.ts";
import { Client } from "../support/client.ts";
import { tempFolder } from "../support/folders.ts";
import { runMummer } from "../support/process.ts";
import { query, useServices } from "../support/services.ts";

const services = useServices();
const WORLD = join(import.meta.dirname, "format-1/world");
const A_MINUTE_AFTER_SAVING = Date.UTC(2020, 0, 1, 12, 1);
/** `migrate` copies rows a page at a time. */
const MORE_THAN_A_PAGE = 210;

const saved = (file: string) => gunzipSync(readFileSync(join(import.meta.dirname, "format-1/last", `${file}.gz`)));

async function serve(data: string, env = {}) {
  const settings = loadSettings({ world: WORLD, data, telnet_port: 0, http_port: 0 }, env);
  const warnings: string[] = [];
  const log = pino({ level: "warn" }, { write: (line) => warnings.push(line) });
  const offset = A_MINUTE_AFTER_SAVING - Date.now();
  const server = await startServer(settings, log, { clock: { ...systemClock, now: () => Date.now() + offset } });
  onTestFinished(() => server.stop());
  const ann = await Client.telnet(server.telnetPort);
  await ann.logIn("Ann");
  const stop = async () => {
    await server.stop();
    expect(warnings).toEqual([]);
  };
  return { ann, stop, connect: () => Client.telnet(server.telnetPort) };
}

async function playOnAndAddRows({ ann, connect, stop }, count: number) {
  expect(await ann.ask("inventory", "You have 50 gold.")).toContain("a sack");
  await ann.ask("recite", "Ann жёрнов 7 0.5 1099511627776.0 b false very");
  await ann.expect("Rung: Noon.");
  const bob = await connect();
  await bob.ask("connect Bob open sesame", "Ground fine?");
  await bob.ask("yes", "Fine rye it is.");
  await ann.ask(`eval for n = 1, ${count} do collection("sacks"):set(n, {n}, n) end return "full"`, '=> "full"');
  await stop();
}

async function expectRows({ ann, stop }, count: number) {
  const read = 'eval local c = collection("sacks") return c:count(), c:top(1)[1].key, c:get(7)[1]';
  await ann.ask(read, `=> ${count}, "${count}", 7`);
  await stop();
}

test("a data folder of format 1 gains collections, which a backup and then `migrate` carry", async (context) => {
  const { env } = await services(context);
  const [data, restored] = [tempFolder({ "mummer.db": saved("mummer.db") }), tempFolder()];
  await playOnAndAddRows(await serve(data), MORE_THAN_A_PAGE);
  const db = new Database(join(data, "mummer.db"));
  expect(db.prepare("PRAGMA user_version").raw().all()).toEqual([[4]]);
  db.exec("INSERT INTO visits VALUES ('9999', x'80')");
  db.close();

  const backup = join(tempFolder(), "world.db");
  const run = async (args: string[], options = {}) =>
    expect(await runMummer([...args, "--world", WORLD], options)).toMatchObject({ code: 0 });
  await run(["backup", backup, "--data", data]);
  await run(["restore", backup, "--data", restored]);
  // As if an earlier `migrate` had been cut short.
  await (await openPostgresStore(env.MUMMER_DATABASE_URL)).close();
  await query(env.MUMMER_DATABASE_URL, "INSERT INTO mummer.rows VALUES ('left', '', 1, '')");
  await run(["migrate", "--data", restored], { env });
  expect(await query(env.MUMMER_DATABASE_URL, "SELECT FROM mummer.rows")).toHaveLength(MORE_THAN_A_PAGE);
  expect(await query(env.MUMMER_DATABASE_URL, "SELECT FROM mummer.records WHERE key = '9999'")).toHaveLength(1);
  await expectRows(await serve(tempFolder(), env), MORE_THAN_A_PAGE);
});

test("a data folder of format 1 takes the staff's commands", async () => {
  const { ann, stop } = await serve(tempFolder({ "mummer.db": saved("mummer.db") }));
  await ann.ask("ledger", "Opening balance 50, plus 0: the sum is 50 gold, which is the gold in the world.");
  await ann.ask("logins ann", "logged in");
  await ann.ask("changes here", 'state.rung: nil -> "Noon"');
  await ann.ask("rewind here to 12:00:50", 'state.rung: "Noon" -> nil');
  await ann.ask("rollback /mill to 12:00:50", "/mill is already as it was");
  await ann.ask("break here:18", "Breakpoint at /mill/yard:18");
  await ann.ask("recite", "Stopped at /mill/yard:18");
  await ann.ask("eval state.marks.word", "жёрнов");
  await ann.ask("continue", "Rung: nil.");
  await ann.ask("give 5 gold to miller", "You give");
  await ann.ask("account rename bob Rob", "Renamed Bob to Rob.");
  await ann.ask("account delete rob yes", "Deleted the account Rob.");
  await ann.ask("ledger", /5 gold from Ann to .*the sum is 50 gold, which is the gold in the world/s);
  await stop();
});

async function expectReadable(args: string[], options = {}) {
  const run = (...command: string[]) => runMummer([...command, "--world", WORLD, ...args], options);
  const exported = tempFolder();
  const [listed, written] = await Promise.all([run("account", "list"), run("export", exported)]);
  expect(listed).toMatchObject({ code: 0, stdout: expect.stringMatching(/Ann +admin/) });
  expect(written).toMatchObject({ code: 0, stderr: "" });
  expect(existsSync(join(exported, "mill/loft.lua"))).toBe(true);
}

test("commands that only read work on a data folder of format 1, and leave it as it is", async (context) => {
  const { env } = await services(context);
  const data = tempFolder({ "mummer.db": saved("mummer.db") });
  const folders = ["--world", WORLD, "--data", data];
  await expectReadable(["--data", data]);
  expect(await runMummer(["backup", join(tempFolder(), "world.db"), ...folders])).toMatchObject({ code: 0 });
  expect(await runMummer(["migrate", ...folders], { env })).toMatchObject({ code: 0 });
  expect(readFileSync(join(data, "mummer.db")).equals(saved("mummer.db"))).toBe(true);
  await playOnAndAddRows(await serve(tempFolder(), env), 1);
});

test("a PostgreSQL database of format 1 gains collections, once its old nodes have stopped", async (context) => {
  const { postgres, env } = await services(context);
  await query(postgres.url, saved("postgres.sql").toString());
  await query(postgres.url, "INSERT INTO mummer.leases VALUES ('old', 1, now() + '1 hour', 0)");
  await expect(openPostgresStore(postgres.url)).rejects.toThrow("every node of the old one must stop first");
  await expectReadable([], { env });
  expect(await query(postgres.url, "SELECT version FROM mummer.format")).toEqual([{ version: 1 }]);
  await query(postgres.url, "DELETE FROM mummer.leases");

  await playOnAndAddRows(await serve(tempFolder(), env), 10);
  expect(await query(postgres.url, "SELECT version FROM mummer.format")).toEqual([{ version: 6 }]);
  await expectRows(await serve(tempFolder(), env), 10);
});
