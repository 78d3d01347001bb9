// Resident memory for each awake actor with a script.

import { type Benchmark, type Figure, range, written } from "./benchmark.ts";
import { ROOM } from "./folder.ts";
import { Server } from "./server.ts";

const ROOMS = 100;
const PER_ROOM = 1000;
const ACTORS = ROOMS * PER_ROOM;

/** Globals are not saved, so one that still has `on_duty` has been awake ever since it was made. */
const NPC = `
  set_name("guard", {"town guard"})
  set_fields{level = 3}
  add_action("salute", "guard", "salute")
  function short() return state.alert and "an alert guard" or "a guard" end
  function on_create() state.alert, state.salutes, on_duty = true, 0, true end
  function salute(ob) state.salutes = state.salutes + 1 tell(ob, "The guard salutes.") end
  function on_talk() if self.askYesNo("Are you lost?") then self.say("The inn is north.") end end
  function exports.is_on_duty() return on_duty end`;

const ROLL_CALL = 'for _, guard in ipairs(room:contents()) do if call(guard, "is_on_duty") then n = n + 1 end end';

export const memory: Benchmark = {
  name: "memory",
  about: `${written(ACTORS)} NPCs, each with a VM that has run a task and saved state`,
  async *run(): AsyncIterable<Figure> {
    const rooms = range(ROOMS).map((n) => `/town/room${n}`);
    const server = await Server.mummer({
      "/town/npcs/guard": NPC,
      ...Object.fromEntries(rooms.map((room) => [room, ROOM])),
    });
    const admin = await server.joinAsAdmin();
    const before = server.residentKiB;
    for (const room of rooms) {
      await admin.evaluate(`for i = 1, ${PER_ROOM} do clone("/town/npcs/guard", "${room}") end`);
    }
    let awake = 0;
    for (const room of rooms) awake += await admin.evaluate(`local n, room = 0, find("${room}") ${ROLL_CALL} return n`);
    const value = (server.residentKiB - before) / ACTORS;
    yield { label: "actors awake at once", value: awake, unit: "", target: { least: ACTORS } };
    yield { label: "resident memory per awake actor", value, unit: "KiB", target: { most: 10 } };
    await server.stop();
  },
};
