// A node in a process of its own, on a virtual clock, that does what the test which forked it says.

import { Seat } from "../../dist/src/cli/play/seat.js";
import { cast, errorLog } from "../../dist/src/cli/play/stage.js";
import { seededRandom } from "../../dist/src/runtime/seeded-random.js";
import { VirtualClock } from "../../dist/src/runtime/virtual-clock.js";
import { openEngine } from "../../dist/src/server/open-engine.js";

const errors = [];
const seats = new Map();
let clock;
let engine;

const orders = {
  async open(settings, time, slots) {
    clock = new VirtualClock(time);
    const slotOfZone = (zone) => slots[zone] ?? [...zone].reduce((sum, letter) => sum + letter.codePointAt(0), 0) % 128;
    const options = { settings, clock, slotOfZone, random: seededRandom(1), log: errorLog(errors), steady: true };
    ({ engine } = await openEngine({ ...options, passwordCost: 16 }));
  },
  async stop() {
    await engine?.stop();
    engine = undefined;
  },
  async abandon() {
    await engine?.abandon();
    engine = undefined;
    seats.clear();
    errors.length = 0;
  },
  cast: (name, casting) => cast(engine.world, name, casting),
  connect: (key, account) => void seats.set(key, new Seat({ engine, settle() {} }, account ?? undefined)),
  send: (key, lines) => seats.get(key).send(...lines),
  drop: (key) => seats.get(key).drop(),
  save: (path, text) => engine.world.library.save({ path, text, author: "(transcript)" }),
  /** The process is killed just before or just after the next commit that changes a script. */
  dieAtScripts(when) {
    const { store } = engine.options;
    const commit = store.commit.bind(store);
    store.commit = async (writes) => {
      const isFatal = writes.some(({ collection }) => collection === "scripts");
      if (!isFatal || when === "after") await commit(writes);
      if (isFatal) process.kill(process.pid, "SIGKILL");
    };
  },
  setTime(time) {
    clock.time = time;
  },
  ring: () => clock.advance(0),
  async report() {
    const idle = (await engine?.settle(20)) ?? true;
    const node = engine?.options.node;
    return {
      idle,
      owners: node?.placement.roster.slots,
      applied: node?.commits.applied,
      ...node?.wire.traffic,
      nextDue: clock.nextDue(),
      errors: errors.splice(0),
      seats: [...seats].map(([key, seat]) => ({
        key,
        seen: seat.take(),
        prompt: seat.prompt,
        connected: seat.connected,
      })),
    };
  },
};

process.on("disconnect", () => process.exit());
process.on("message", async ({ id, order, args }) => {
  try {
    process.send({ id, result: await orders[order](...args) });
  } catch (error) {
    process.send({ id, error: error.message });
  }
});
