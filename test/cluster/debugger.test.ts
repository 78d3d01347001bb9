import { expect, test } from "vitest";
import { UNLIMITED } from "../support/market.ts";
import { useServices } from "../support/services.ts";
import { worldFolder } from "../support/stage.ts";
import { LONG_LEASE, Nodes, ON_N1, ON_N2, SLOWLY } from "./nodes.ts";

const services = useServices();

const BELFRY = `function exports.ring(ob)
  local count = (state.rung or 0) + 1
  state.rung = count
  tell(ob, "Dong " .. count)
end`;
const [HERE, FAR] = [`${ON_N1}/porch`, `${ON_N2}/belfry`];
const WORLD = { [HERE]: `add_action("ring", function(ob) call(find("${FAR}"), "ring", ob) end)`, [FAR]: BELFRY };

test("a task stops on another node than its debugger's, and goes on when that node leaves", {
  timeout: 180_000,
}, async (context) => {
  const nodes = new Nodes(await services(context), worldFolder(WORLD, UNLIMITED));
  const [first] = [await nodes.start("n1", "all", LONG_LEASE), await nodes.start("n2", "all", LONG_LEASE)];
  await nodes.balanced(2);
  const wizard = await nodes.telnet("n1");
  await wizard.signUp("Wiz");
  await wizard.ask(`claim ${first.claimCode}`, "admin");
  await wizard.ask(`goto ${HERE}`, "Exits:");
  await nodes.atHome();

  await wizard.ask(`trace ${FAR}`, `Tracing ${FAR}`);
  await wizard.ask(`break ${FAR}:3`, `Breakpoint at ${FAR}:3`);
  await wizard.ask("ring", `Stopped at ${FAR}:3`);
  await wizard.ask("eval count = 40", "=> nil");
  await wizard.ask("next", /state\.rung: nil -> 40.*Stopped at \S+belfry:4/s);

  expect((await nodes.named.get("n2").kill("SIGTERM")).code).toBe(0);
  await wizard.expect(/goes on by itself.*Dong 40/s, SLOWLY.timeout);
  await wizard.ask("ring", `Stopped at ${FAR}:3`);
  await wizard.ask("continue", "Dong 41");
  expect(nodes.faults()).toEqual([]);
});
