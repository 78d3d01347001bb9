// Renames and deletions: what the store is left with, and making them from the program.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { COLLECTIONS, HISTORIES, ROWS } from "../../src/protocol/store.ts";
import { Client, PASSWORD } from "../support/client.ts";
import { runMummer, spawnServer } from "../support/process.ts";
import { openStage, worldFolder } from "../support/stage.ts";
import { callFrom } from "./callers.ts";

const THINGS = { "/town/items/bag": 'set_name("bag") set_short("a bag") set_fields{container = true}' };

/** The collections of the store in which the pattern is found. */
async function holding(stage, pattern: RegExp) {
  const names = [...COLLECTIONS, ...HISTORIES, ROWS];
  const all = await Promise.all(names.map((name) => stage.world.journal.scan(name)));
  return names.filter((_, at) => pattern.test(JSON.stringify(all[at])));
}

test("a deletion leaves the key, and nothing else but the audit and the ledger", async () => {
  const stage = await openStage(THINGS);
  const root = await stage.join("Root", { role: "admin" });
  const ann = await callFrom(stage, "192.0.2.7");
  await ann.type(`create Ann ${PASSWORD}`);
  await root.type(
    "grant ann wizard",
    'eval local a = find_player("ann") a:add("gold", 7) for n = 1, 60 do clone("/town/items/bag", clone("/town/items/bag", a)) end',
    "evalin ann state.diary = 1",
    "evalin ann state.diary = 2",
  );
  await ann.type("edit /town/draft", "a -- mine");
  await ann.drop();
  await root.type("tell ann goodbye");
  const mentions = () => holding(stage, /player:ann|"Ann"|192\.0\.2\.7/);
  expect(await mentions()).toEqual(
    expect.arrayContaining(["accounts", "objects", "places", "drafts", "world", "visits"]),
  );
  await root.type("account delete ann yes");
  await stage.wait(200);
  await stage.restart();
  expect(await mentions()).toEqual(["ledger"]);
  expect(stage.world.places.instancesOf("/town/items/bag").size).toBe(0);
  expect(await stage.world.journal.get("accounts", "ann")).toEqual({ deletion: "done" });
  expect(stage.errors).toEqual([]);
});

test("a deleted builder's home goes, and its visitors keep what is theirs", async () => {
  const stage = await openStage({
    ...THINGS,
    "/home/ann/den":
      'set_short("A den") add_action("sign", nil, function() state.note = "private" collection("diary"):set(1, "private") end)',
    "/home/ann/items/doll": 'set_short("a private doll")',
    "/home/anna/den": 'set_short("Another den")',
  });
  const root = await stage.join("Root", { role: "admin" });
  await stage.join("Ann", { role: "builder" });
  const [bob, cy] = [await stage.join("Bob", { at: "/home/ann/den" }), await stage.join("Cy", { at: "/home/ann/den" })];
  await root.type(
    'eval for _, path in ipairs{"/town/items/bag", "/home/ann/items/doll"} do clone(path, find_player("bob")) end',
  );
  expect(await bob.type("sign", "drop bag", "inventory")).toContain("a private doll");
  await cy.type("quit");
  expect(await holding(stage, /private/)).toEqual(expect.arrayContaining(["objects", "scripts", "versions", "rows"]));
  await root.type("account delete ann yes");
  expect(await bob.type("inventory")).toContain("a bag");
  expect(stage.world.places.roomOf("player:bob")).toBe("/start");
  await stage.restart();
  await stage.join("Cy");
  expect(stage.world.places.roomOf("player:cy")).toBe("/start");
  expect(await holding(stage, /private/)).toEqual([]);
  expect([...stage.world.library.paths()].filter((path) => path.startsWith("/home"))).toEqual(["/home/anna/den"]);
  expect(stage.errors).toEqual([]);
});

test("a deletion that was only begun reaches plugins at the next start", async () => {
  const stage = await openStage({
    "/town/plugins/graves":
      'on("account_deleted", function(_, player) collection("graves"):set(player.id, player.name) end)',
  });
  await stage.world.accounts.create("Ann", PASSWORD, "player");
  stage.world.journal.put("accounts", "ann", { deletion: "begun" });
  await stage.restart();
  const root = await stage.join("Root", { role: "admin" });
  expect(await root.type('eval collection("graves"):get("player:ann")')).toContain("(deleted)");
  expect(stage.world.accounts.unfinishedDeletions()).toEqual([]);
});

test("no script is offered a line that may hold a password", async () => {
  const stage = await openStage({
    "/start": 'add_action("account", nil, function(p, rest) tell(p, "Got " .. rest) end)',
  });
  await stage.join("Ann");
  const wiz = await stage.join("Wiz", { role: "wizard" });
  for (const line of ["account passwd hunter22", "account ann passwd hunter22", "account password ann hunter22"])
    expect(await wiz.type(line)).not.toContain("hunter");
  expect(await wiz.type("hunter22", "hunter23")).toContain("differ");
});

test("the program changes accounts under a running server, and under one that has been killed", async () => {
  const cwd = worldFolder(THINGS);
  const account = async (words: string, input?: string) => {
    const { stdout, stderr } = await runMummer(["account", ...words.split(" ")], { cwd, input });
    return stdout + stderr;
  };
  const first = await spawnServer({ cwd });
  const [ann, bob, cy] = await Promise.all([1, 2, 3].map(() => Client.telnet(first.telnetPort)));
  await Promise.all([ann.signUp("Ann"), bob.signUp("Bob"), cy.signUp("Cy")]);
  await ann.ask(`claim ${first.claimCode}`, "now an admin");
  await ann.ask('eval clone("/town/items/bag", find_player("cy"))', "=>");
  expect(await account("rename ann Anna")).toBe("Renamed Ann to Anna.\n");
  await ann.expect("You are now called Anna.");
  expect(await account("passwd anna --password-stdin", "new secret\n")).toBe("Changed the password of Anna.\n");
  expect(await account("delete anna --yes")).toContain("The game needs an admin");
  expect(await account("delete bob")).toContain("add --yes");
  expect(await account("delete bob --yes")).toBe("Deleted the account Bob.\n");
  await bob.expect("Your account has been deleted.");
  expect(readdirSync(join(cwd, "data")).filter((name) => !name.startsWith("mummer."))).toEqual([]);
  await first.kill("SIGKILL");
  const data = readdirSync(join(cwd, "data")).map((name) => readFileSync(join(cwd, "data", name), "latin1"));
  for (const text of [first.output.stdout, first.output.stderr, ...data])
    expect([text.includes("new secret"), text.includes(PASSWORD)]).toEqual([false, false]);

  expect(await account("delete cy --yes")).toContain("Deleted the account Cy.");
  const anna = await Client.telnet((await spawnServer({ cwd })).telnetPort);
  await anna.ask("connect Anna new secret", "Exits");
  await anna.ask('eval #find_all("/town/items/bag")', "=> 0");
  await anna.ask("audit (program)", /renamed Ann to Anna\n.*password of Anna\n.*account Bob\n.*account Cy/);
}, 120_000);
