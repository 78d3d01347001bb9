// What players and wizards see of a cluster as its nodes and services come and go.

import { expect, test } from "vitest";
import { groupOf, hashedSlot } from "../../src/cluster/roster.ts";
import { PASSWORD } from "../support/client.ts";
import { UNLIMITED } from "../support/market.ts";
import { runMummer } from "../support/process.ts";
import { useServices } from "../support/services.ts";
import { worldFolder } from "../support/stage.ts";
import { Nodes, SLOWLY } from "./nodes.ts";

const services = useServices();
const LONG = { timeout: 180_000 };
const { timeout: PATIENCE } = SLOWLY;

/** The names of the kind whose group is in a slot that the test likes. */
function named(candidates: string[], idOf: (name: string) => string, fits: (slot: number) => boolean) {
  return candidates.filter((name) => fits(hashedSlot(groupOf(idOf(name)))));
}

// Of two nodes, the first to start keeps the lower half of the slots.
const onFirst = (slot: number) => slot < 64;
const onSecond = (slot: number) => slot >= 64;
const NAMES = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ida", "Jon"];
const AREAS = NAMES.map((name) => `/${name.toLowerCase()}ton`);
const [FIRST, SECOND] = [onFirst, onSecond].map((fits) => {
  const players = named(NAMES, (name) => `player:${name.toLowerCase()}`, fits);
  return { players, player: players[0], room: `${named(AREAS, (area) => `${area}/hall`, fits)[0]}/hall` };
});

const HALL = `
  add_action("wind", nil, function(ob) state.wound = true after(2, "chime") tell(ob, "Wound.") end)
  function chime() emit("The clock chimes" .. (state.wound and "." or ", unwound.")) end
  add_action("pray", nil, function(ob)
    tell(ob, "You wait your turn.")
    lock("altar", function() tell(ob, self.askYesNo("Do you repent?") and "Forgiven." or "Pity.") end)
  end)
  add_action("order", nil, function(ob)
    self.exchange(-30)
    tell(ob, "The hammer rings.")
    sleep(2)
    self.exchange(0, "/armoury/items/sword", 1)
  end)`;

async function twoNodes(context, env = {}) {
  const given = await services(context);
  const world = worldFolder(
    {
      "/start": `add_exit("west", "${FIRST.room}") add_exit("east", "${SECOND.room}")`,
      [FIRST.room]: HALL,
      [SECOND.room]: HALL,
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
  return { ...given, world, nodes, signUp };
}

test("players on two nodes share one world, its accounts and its wizard's tools", LONG, async (context) => {
  const { nodes, signUp, world, env } = await twoNodes(context);
  const [one, two] = [await signUp(FIRST.player, "n2"), await signUp(SECOND.player, "n1")];
  expect(nodes.named.get("n2").claimCode).toBe(nodes.named.get("n1").claimCode);
  await two.ask(`claim ${nodes.named.get("n1").claimCode}`, "admin");
  await two.ask(`tell ${FIRST.player} hello`, "hello");
  await one.expect("hello");
  await two.ask(
    "nodes",
    /n1 \(all\): runs 50% of the world, 1 player connected\nn2 \(all\): runs 50% of the world, 1 player connected/,
  );
  await two.ask(`where ${FIRST.player}`, "runs on n1, and is in /start, and is connected to n2.");
  await two.ask(`where ${SECOND.room}`, `${SECOND.room} runs on n2.`);

  const again = await nodes.telnet("n1");
  expect(await again.logIn(FIRST.player)).toContain("You pick up where you left off.");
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
  const { nodes, signUp } = await twoNodes(context);
  const gone = await signUp("Zed", "n2");
  const visit = async (name, direction) => {
    const client = await signUp(name);
    await client.ask(direction, "Exits:");
    return client;
  };
  // The node that dies runs the room of the first of each three, the player of the second, and both of the third.
  const three = async (n) => [
    await visit(FIRST.players[n], "east"),
    await visit(SECOND.players[2 * n], "west"),
    await visit(SECOND.players[2 * n + 1], "east"),
  ];
  const [[stays, moves, queues], buyers] = [await three(0), await three(1)];
  for (const client of [stays, moves]) await client.ask("pray", "Do you repent?");
  await queues.ask("pray", "You wait your turn.");
  await stays.ask("wind", "Wound.");
  await Promise.all(buyers.map((client) => client.ask("order", "The hammer rings.")));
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
  await expect.poll(() => stays.transcript, SLOWLY).toContain("The clock chimes.");
  expect(await (await nodes.telnet("n1")).logIn("Zed")).toContain("You pick up where you left off.");
  expect(stays.transcript.match(/The clock chimes/g)).toHaveLength(1);
  for (const { transcript } of [stays, moves, queues, ...buyers]) expect(transcript).not.toMatch(/cut short|is over/);
  expect(nodes.faults()).toEqual([]);
});

test("lines meant for an editor that stayed behind on another node are not run", LONG, async (context) => {
  const { nodes, signUp } = await twoNodes(context);
  const wizard = await signUp(SECOND.player);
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
    const { nodes, signUp, ...given } = await twoNodes(context, { MUMMER_LEASE_SECONDS: "2" });
    const client = await signUp(SECOND.player);
    await client.ask("west", "Exits:");
    await client.ask("pray", "Do you repent?");
    await given[name].stop(signal);
    await client.expect(`The world is paused, because ${why}`, PATIENCE);
    expect(await nodes.ready("n1")).toBe(false);
    client.send("yes");
    const leaseEnd = Date.now() + 2000;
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
