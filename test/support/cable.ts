// A relay on loopback between one node and one service, which a test can cut in either direction.

import { once } from "node:events";
import { connect, createServer } from "node:net";
import { onTestFinished } from "vitest";

export const WAYS = ["both", "to the service", "from the service"];

/** What is sent over a cut arrives once it is mended, as TCP would have it. */
export async function cableTo(serviceUrl: string) {
  const url = new URL(serviceUrl);
  const [host, port] = [url.hostname, Number(url.port)];
  const flows = new Set<{ from; way: string; held: (() => void)[] }>();
  let cutWay: string | undefined;
  const relay = (from, to, way: string) => {
    const flow = { from, way, held: [] };
    const pass = (act) => (cutWay === "both" || cutWay === way ? flow.held.push(act) : act());
    flows.add(flow);
    from.on("data", (bytes) => pass(() => to.write(bytes))).on("error", () => {});
    from.on("close", () => pass(() => flows.delete(flow) && to.end()));
  };
  const server = createServer({ noDelay: true }, (node) => {
    const service = connect({ host, port, noDelay: true });
    relay(node, service, "to the service");
    relay(service, node, "from the service");
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => {
    server.close();
    for (const { from } of flows) from.destroy();
  });
  url.port = String(server.address().port);
  return {
    url: url.href,
    cut(way = "both") {
      cutWay = way;
    },
    mend() {
      cutWay = undefined;
      for (const { held } of [...flows]) for (const act of held.splice(0)) act();
    },
  };
}
