// What players and wizards see of a cluster as its nodes and services come and go.

import { expect, test } from "vitest";
import { PASSWORD } from "../support/client.ts";
import { UNLIMITED } from "../support/market.ts";
import { runMummer } from "../support/process.ts";
import { useServices } from "../support/services.ts";
import { worldFolder } from "../support/stage.ts";
import { LONG_LEASE, Nodes, ON_N1, ON_N2, SLOWLY } from "./nodes.ts";

const services = useServices();
const LONG = { timeout: 180_000 };
const { timeout: PATIENCE } = SLOWLY;

const [WEST, EAST] = [`${ON_N1}/hall`, `${ON_N2}/hall`];

/** Players can use their own hall's altar and forge, or from afar those of the hall on the other node. */
const hall = (other: string) => `
  add_action("wind", nil, function(ob) state.wound = true after(2, "chime") tell(ob, "Wound.") end)
  function chime() emit("The clock chimes" .. (state.wound and "." or ", unwound.")) end
  function exports.pray(ob)
    tell(ob, "You wait your turn.")
    lock("altar", function() tell(ob, self.askYesNo("Do you repent?") and "Forgiven." or "Pity.") end)
  end
  function exports.order(ob)
    self.exchange(-30)
    tell(ob, "The hammer rings.")
    sleep(2)
    self.exchange(0, "/armoury/items/sword", 1)
  end
  for _, verb in ipairs{"pray", "order"} do
    add_action(verb, nil, function(ob, where) 
      if where == "afar" then call(find("${other}"), verb, ob) else exports[verb](ob) end
    end)
  end`;

async function twoNodes(context, env = {}) {
  const given = await services(context);
  const world = worldFolder(
    {
      "/start": `add_exit("west", "${WEST}") add_exit("east", "${EAST}")`,
      [WEST]: hall(EAST),
      [EAST]: hall(WEST),
      "/armoury/items/sword": 'set_short("a sword")',
      "/std/lib/player": "set_fields{gold = 100}",
    },
    UNLIMITED,
  );
  const nodes = new Nodes(given, world);
  await nodes.start("n1", "all", env);
  await nodes.start("n2", "all", env);
  await nodes.balanced(2);
  const signUp = async (name, node = "n1") => {
    const client = await nodes.telnet(node);
    await client.signUp(name);
    return client;
  };
  const visit = async (name, direction, node?) => {
    const client = await signUp(name, node);
    await client.ask(direction, "Exits:");
    await nodes.atHome();
    return client;
  };
  return { ...given, world, nodes, signUp, visit };
}

test("players on two nodes share one world, its accounts and its wizard's tools", LONG, async (context) => {
  const { nodes, visit, world, env } = await twoNodes(context, LONG_LEASE);
  const [one, two] = [await visit("Ann", "west", "n2"), await visit("Bob", "east", "n1")];
  expect(nodes.named.get("n2").claimCode).toBe(nodes.named.get("n1").claimCode);
  await two.ask(`claim ${nodes.named.get("n1").claimCode}`, "admin");
  await two.ask("tell Ann hello", "hello");
  await one.expect("hello");
  await two.ask(
    "nodes",
    /n1 \(all\): runs 50% of the world, 1 player connected\nn2 \(all\): runs 50% of the world, 1 player connected/,
  );
  await two.ask("where Ann", `runs on n1, and is in ${WEST}, and is connected to n2.`);
  await two.ask(`where ${EAST}`, `${EAST} runs on n2.`);

  const again = await nodes.telnet("n1");
  expect(await again.logIn("Ann")).toContain("You pick up where you left off.");
  await one.expect("You have logged in from somewhere else.");
  await one.closed;

  const rivals = await Promise.all(["n1", "n2"].map((node) => nodes.telnet(node)));
  const outcomes = await Promise.all(rivals.map((client) => client.ask(`create Zed ${PASSWORD}`, /Exits:|is taken/)));
  expect(outcomes.filter((text) => text.endsWith("Exits:"))).toHaveLength(1);

  const added = await runMummer(["account", "add", "Yan", "--password-stdin", "--world", world], {
    env,
    input: PASSWORD,
  });
  expect(added.stdout).toBe("Added the player Yan.\n");
  await expect.poll(() => two.ask("grant Yan builder", /.*(Yan|account).*\n/), SLOWLY).toContain("builder");

  two.send("shutdown");
  expect((await Promise.all(nodes.all.map(({ exited }) => exited))).map(({ code }) => code)).toEqual([0, 0]);
  expect(nodes.faults()).toEqual([]);
});

test("a dead node's rooms and players wake elsewhere, and their timers and tasks go on", LONG, async (context) => {
  const { nodes, signUp, visit } = await twoNodes(context);
  const gone = await signUp("Zed", "n2");
  // The node that dies runs the script of the first of each three, the player of the second, and both of the third.
  const three = async ([a, b, c]) => [await visit(a, "west"), await visit(b, "east"), await visit(c, "east")];
  const [[stays, moves, queues], buyers] = [await three(["Ann", "Bob", "Cat"]), await three(["Dan", "Eve", "Fay"])];
  for (const client of [stays, moves]) await client.ask("pray afar", "Do you repent?");
  await queues.ask("pray", "You wait your turn.");
  await buyers[2].ask("wind", "Wound.");
  await Promise.all(buyers.map((client, n) => client.ask(n < 2 ? "order afar" : "order", "The hammer rings.")));
  await nodes.named.get("n2").kill("SIGKILL");

  await gone.closed;
  // This answer is typed before any other node has noticed.
  stays.send("yes");
  await stays.expect("Forgiven.", PATIENCE);
  await queues.expect("Do you repent?", PATIENCE);
  await queues.ask("no", "Pity.");
  // Its node might have died before it had sent the question.
  await moves.expect("Do you repent?", PATIENCE);
  await moves.ask("yes", "Forgiven.");
  for (const client of buyers) {
    await client.expect("You receive a sword.", PATIENCE);
    const inventory = await client.ask("inventory", /You have \d+ gold/);
    expect(inventory.match(/a sword|\d+ gold/g)).toEqual(["a sword", "70 gold"]);
  }
  await expect.poll(() => queues.transcript, SLOWLY).toContain("The clock chimes.");
  expect(await (await nodes.telnet("n1")).logIn("Zed")).toContain("You pick up where you left off.");
  expect(queues.transcript.match(/The clock chimes/g)).toHaveLength(1);
  for (const { transcript } of [stays, moves, queues, ...buyers]) expect(transcript).not.toMatch(/cut short|is over/);
  expect(nodes.faults()).toEqual([]);
});

test("lines meant for an editor that stayed behind on another node are not run", LONG, async (context) => {
  const { nodes, visit } = await twoNodes(context);
  const wizard = await visit("Wiz", "east");
  await wizard.ask(`claim ${nodes.named.get("n1").claimCode}`, "admin");
  await wizard.ask("write /draft/room", "Writing /draft/room.");
  await wizard.ask('set_short("Kept")', "] ");
  await nodes.named.get("n2").kill("SIGTERM");
  await wizard.expect("A restart has closed the editor.");
  expect(await wizard.ask("quit\r\n.", "edit /draft/room")).not.toContain("Goodbye");
  await wizard.ask("edit /draft/room", 'set_short("Kept")');
});

test.for([
  ["nats", "its servers cannot reach one another", "SIGKILL"],
  ["postgres", "it cannot be saved", "SIGINT"],
])(
  "an outage of %s pauses the world, says so, and ends with nothing lost",
  LONG,
  async ([name, why, signal], context) => {
    const { nodes, visit, ...given } = await twoNodes(context, { MUMMER_LEASE_SECONDS: "4" });
    const client = await visit("Ann", "east");
    await client.ask("pray afar", "Do you repent?");
    await given[name].stop(signal);
    await client.expect(`The world is paused, because ${why}`, PATIENCE);
    expect(await nodes.ready("n1")).toBe(false);
    client.send("yes");
    const leaseEnd = Date.now() + 4000;
    await expect.poll(() => Date.now() > leaseEnd, SLOWLY).toBe(true);
    await given[name].start();
    await client.expect("The world is running again.", PATIENCE);
    await client.expect("Forgiven.", PATIENCE);

    const logs = nodes.all.map(({ output }) => output.stdout + output.stderr).join();
    expect(logs).toContain("cannot be reached, so the world is paused");
    expect(logs).not.toContain("drops its memory");
    for (const { url } of [given.nats, given.postgres]) expect(logs).not.toContain(new URL(url).password);
  },
);
