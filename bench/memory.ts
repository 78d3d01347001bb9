// Resident memory for each awake actor with a script.

import type { Benchmark, Figure } from "./benchmark.ts";
import { ROOM, Server } from "./server.ts";

const ROOMS = 20;
const PER_ROOM = 1000;

const NPC = `
  set_name("guard", {"town guard"})
  set_fields{level = 3}
  add_action("salute", "guard", "salute")
  function short() return state.alert and "an alert guard" or "a guard" end
  function on_create() state.alert, state.salutes = true, 0 end
  function salute(ob) state.salutes = state.salutes + 1 tell(ob, "The guard salutes.") end
  function on_talk() if self.askYesNo("Are you lost?") then self.say("The inn is north.") end end`;

export const memory: Benchmark = {
  name: "memory",
  about: `${ROOMS * PER_ROOM} NPCs, each with a VM that has run a task and saved state`,
  async *run(): AsyncIterable<Figure> {
    const rooms = Array.from({ length: ROOMS + 1 }, (_, n) => [`/town/room${n}`, ROOM]);
    const server = await Server.mummer({ "/town/npcs/guard": NPC, ...Object.fromEntries(rooms) });
    const admin = await server.joinAsAdmin();
    const fill = (room: number): Promise<unknown> =>
      admin.ask(`eval for i = 1, ${PER_ROOM} do clone("/town/npcs/guard", "/town/room${room}") end`, /=> nil/);
    await fill(0);
    const before = server.residentKiB;
    for (let room = 1; room <= ROOMS; room++) await fill(room);
    const value = (server.residentKiB - before) / (ROOMS * PER_ROOM);
    yield { label: "resident memory per awake actor", value, unit: "KiB", target: { most: 20 } };
    await server.stop();
  },
};
