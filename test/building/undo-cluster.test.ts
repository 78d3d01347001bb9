import { test } from "vitest";
import { Nodes } from "../cluster/nodes.ts";
import { UNLIMITED } from "../support/market.ts";
import { useServices } from "../support/services.ts";
import { worldFolder } from "../support/stage.ts";

const services = useServices();

const HALL = 'add_action("price", nil, function(ob, n) state.price = n tell(ob, "Priced at " .. n) end)';

test("a rewind and a rollback reach back past the death of a node", { timeout: 180_000 }, async (context) => {
  const nodes = new Nodes(await services(context), worldFolder({ "/t/hall": HALL }, UNLIMITED));
  const started = { n1: await nodes.start("n1"), n2: await nodes.start("n2") };
  await nodes.balanced(2);
  const host = await nodes.homeOf("/t/hall");
  const wiz = await nodes.telnet(host === "n1" ? "n2" : "n1");
  await wiz.signUp("Wiz");
  await wiz.ask(`claim ${started.n1.claimCode}`, "admin");
  await wiz.ask("goto /t/hall", "Exits:");
  for (let n = 1; n <= 7; n++) await wiz.ask(`price ${n}`, `Priced at ${n}`);
  const before = new Date().toISOString();
  await wiz.ask("make npc guard", "You make a guard");
  await wiz.ask("set guard level = 3", "level now starts as 3");
  await wiz.ask("instances guard", "in /t/hall");
  await wiz.ask("price 0", "Priced at 0");

  started[host].kill("SIGKILL");
  await nodes.balanced(1);
  await wiz.ask("changes here", 'state.price: "1" -> "2"');
  await wiz.ask(`rewind here to ${before}`, 'state.price: "0" -> "7"');
  await wiz.ask(`rollback /t to ${before}`, "Roll back?");
  await wiz.ask("yes", "Rolled back 2 scripts");
});
