// The manual's way to back up a world in PostgreSQL.

import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { findPostgres } from "../../src/cluster/local/postgres.ts";
import { PASSWORD } from "../support/client.ts";
import { serviceFolder, useServices } from "../support/services.ts";
import { worldFolder } from "../support/stage.ts";
import { Nodes, ON_N1, ON_N2 } from "./nodes.ts";

const services = useServices();

const WORLD = {
  "/start": `add_exit("east", "${ON_N1}/store")`,
  [`${ON_N1}/store`]: `add_exit("east", "${ON_N2}/office") add_object("items/lamp")`,
  [`${ON_N1}/items/lamp`]: 'set_name("lamp") set_short("a lamp")',
  [`${ON_N2}/office`]: 'add_exit("west", "/start") add_object("npcs/clerk")',
  [`${ON_N2}/npcs/clerk`]: `set_name("clerk")
    function on_talk() if self.askYesNo("Your wages?") then self.exchange(7) end end`,
};

const run = (program: string, ...args: string[]) => promisify(execFile)(join(findPostgres(), program), args);

test("a dump of a running cluster restores to one with the same belongings and open question", async (context) => {
  const [first, second] = [await services(context), await services(context)];
  const [world, file] = [worldFolder(WORLD), join(serviceFolder(), "world.dump")];
  const running = new Nodes(first, world);
  for (const name of ["n1", "n2"]) await running.start(name);
  await running.balanced(2);
  const ann = await running.telnet("n1");
  await ann.signUp("Ann");
  await ann.ask("east", "a lamp");
  await ann.ask("get lamp", "You take");
  await ann.ask("east", "Exits:");
  await ann.ask("talk clerk", "Your wages?");
  await run("pg_dump", "--format=custom", `--file=${file}`, first.postgres.url);
  await Promise.all(running.all.map((node) => node.kill("SIGKILL")));

  await run("pg_restore", `--dbname=${second.postgres.url}`, file);
  const restored = new Nodes(second, world);
  await restored.start("n1");
  const again = await restored.telnet("n1");
  await again.ask(`connect Ann ${PASSWORD}`, "Your wages?");
  await again.ask("yes", "You receive 7 gold");
  await again.ask("inventory", "a lamp");
  expect(restored.faults()).toEqual([]);
});
