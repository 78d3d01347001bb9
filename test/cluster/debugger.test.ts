import { expect, test } from "vitest";
import { UNLIMITED } from "../support/market.ts";
import { useServices } from "../support/services.ts";
import { worldFolder } from "../support/stage.ts";
import { Nodes, SLOWLY } from "./nodes.ts";

const services = useServices();

const START = `add_action("ring", function(ob)
  local count = (state.rung or 0) + 1
  state.rung = count
  tell(ob, "Dong " .. count)
end)`;

test("a task stops on another node than its debugger's, and goes on when that node leaves", {
  timeout: 180_000,
}, async (context) => {
  const nodes = new Nodes(await services(context), worldFolder({ "/start": START }, UNLIMITED));
  const [first] = [await nodes.start("n1"), await nodes.start("n2")];
  await nodes.balanced(2);
  const far = await nodes.homeOf("/start");
  const names = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal"];
  const homes = await Promise.all(names.map((name) => nodes.homeOf(`player:${name.toLowerCase()}`)));
  const at = homes.findIndex((home) => home !== far);
  const wizard = await nodes.telnet(homes[at]);
  await wizard.signUp(names[at]);
  await wizard.ask(`claim ${first.claimCode}`, "admin");

  await wizard.ask("trace here", "Tracing /start");
  await wizard.ask("break here:3", "Breakpoint at /start:3");
  await wizard.ask("ring", "Stopped at /start:3");
  await wizard.ask("eval count = 40", "=> nil");
  await wizard.ask("next", /state\.rung: nil -> 40.*Stopped at \/start:4/s);

  expect((await nodes.named.get(far).kill("SIGTERM")).code).toBe(0);
  await wizard.expect(/goes on by itself.*Dong 40/s, SLOWLY.timeout);
  await wizard.ask("ring", "Stopped at /start:3");
  await wizard.ask("continue", "Dong 41");
  expect(nodes.faults()).toEqual([]);
});
