import { test } from "vitest";
import { Nodes, ON_N1, ON_N2 } from "../cluster/nodes.ts";
import { frameClient } from "../net/frame-client.ts";
import { PASSWORD } from "../support/client.ts";
import { UNLIMITED } from "../support/market.ts";
import { useServices } from "../support/services.ts";
import { worldFolder } from "../support/stage.ts";

const services = useServices();

test("an editor hears of a save on the node that its player has left", { timeout: 180_000 }, async (context) => {
  const nodes = new Nodes(
    await services(context),
    worldFolder({ [`${ON_N1}/hall`]: "", [`${ON_N2}/hall`]: "" }, UNLIMITED),
  );
  const [one, two] = [await nodes.start("n1"), await nodes.start("n2")];
  await nodes.balanced(2);

  const watcher = await frameClient(two.httpPort, { editor: true });
  await watcher.ask(`create Ann ${PASSWORD}`, "Exits:");
  const builder = await nodes.telnet("n1");
  await builder.signUp("Bob");
  await builder.ask(`claim ${one.claimCode}`, "admin");
  await builder.ask("grant Ann wizard", "wizard");
  await watcher.next("output", '"role":"wizard"');
  watcher.send({ type: "request", id: 1, request: { ask: "list" } });
  await watcher.next("reply");
  await watcher.ask(`goto ${(await nodes.homeOf("/start")) === "n1" ? ON_N2 : ON_N1}/hall`, "Exits:");
  await nodes.atHome();

  await builder.ask("dig north Well", "now leads");
  await watcher.next("output", '{"path":"/start","editable":true,"version":2}');
  await builder.ask("rm /well", "Removed");
  await watcher.next("output", '{"path":"/well","editable":true,"version":0}');
});
