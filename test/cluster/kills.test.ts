// Bots run errands at the fair through a gateway while the nodes behind it are killed. Only `npm run chaos` runs it.

import { expect, test } from "vitest";
import { seededRandom } from "../../src/runtime/seeded-random.ts";
import { audit, newVisitors } from "../restarts/fair.ts";
import { FAIR } from "../restarts/fair-world.ts";
import { UNLIMITED } from "../support/market.ts";
import { useServices } from "../support/services.ts";
import { worldFolder } from "../support/stage.ts";
import { Nodes, SLOWLY } from "./nodes.ts";

const KILLS = Math.ceil(Number(process.env.CHAOS_FAULTS ?? 0) / 15);
const SEED = Number(process.env.CHAOS_SEED ?? 7);
const WORLD_NODES = ["w1", "w2"];

const services = useServices();

test.runIf(KILLS > 0)(
  `through the deaths of ${KILLS} nodes, every errand that was begun is finished, once`,
  { timeout: 60_000 * (KILLS + 1) },
  async (context) => {
    const nodes = new Nodes(await services(context), worldFolder(FAIR, UNLIMITED));
    await Promise.all([nodes.start("gate", "gateway"), ...WORLD_NODES.map((name) => nodes.start(name, "world"))]);
    await nodes.balanced(3);
    const dice = seededRandom(SEED);
    const visitors = newVisitors(SEED);
    for (const visitor of visitors) await visitor.connect(await nodes.telnet("gate")).signUp(visitor.name);
    const errands = () => visitors.reduce((sum, visitor) => sum + visitor.errands, 0);
    const playOn = async () => {
      const enough = errands() + 10 + dice() * 40;
      await expect.poll(errands, { ...SLOWLY, interval: 5 }).toBeGreaterThan(enough);
    };

    for (let kills = 0; kills < KILLS; kills++) {
      let going = true;
      const mayhem = async () => {
        const name = WORLD_NODES[Math.floor(dice() * WORLD_NODES.length)];
        await playOn();
        await nodes.named.get(name).kill("SIGKILL");
        await nodes.balanced(2);
        await playOn();
        await nodes.start(name, "world");
        await nodes.balanced(3);
        going = false;
      };
      await Promise.all([mayhem(), ...visitors.map((visitor) => visitor.play(() => going))]);
      expect(nodes.faults(), `after kill ${kills + 1}`).toEqual([]);
      await audit(visitors);
    }
  },
);
