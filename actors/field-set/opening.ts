// Sets an instance up and takes its party in.

import type { ActorId } from "../../src/protocol/ids.ts";
import type { EntryResult } from "../../src/protocol/instance-messages.ts";
import type { Steps } from "../../src/runtime/steps.ts";
import { denyMoving } from "../../src/world/authority.ts";
import type { DeclaredFieldSet } from "../../src/world/blueprint.ts";
import { areTogether } from "../../src/world/entering.ts";
import { roomsOf } from "../../src/world/instances.ts";
import type { InstanceAgent } from "./agent.ts";
import { moveAll } from "./clearing.ts";
import { ABANDONED_MS, setClock } from "./clock.ts";
import { close, recount } from "./closing.ts";
import { runHook } from "./hooks.ts";
import { prepare } from "./preparing.ts";

export interface Entry {
  /** The object whose script called `enter_fieldset`. */
  readonly usher: ActorId;
  readonly terms: DeclaredFieldSet | undefined;
  /** Tells that script that it will be a while. */
  readonly onParked: () => void;
}

/** A party, and the room in which it waits. */
interface Gathering {
  readonly party: readonly ActorId[];
  readonly room: ActorId | undefined;
  /** Whether members may be out of the game because the server went down, and not by their own choice. */
  readonly wasInterrupted: boolean;
}

const POLL_MS = 1000;

export async function open(by: InstanceAgent, steps: Steps, entry: Entry): Promise<EntryResult> {
  const { world, instance } = by;
  const gathering = gather(by, steps);
  let result: EntryResult | undefined;
  try {
    result = await steps.part("set up", (inner) => setUp(by, inner, entry, gathering));
  } finally {
    if (result !== "entered") await close(by, steps);
  }
  if (result !== "entered") return result;
  const admit = (player: ActorId): void => {
    instance.members.push(player);
    world.instances.save(instance);
  };
  await moveAll(by, steps, () => gathering.party, roomsOf(instance)[0] ?? "", admit);
  steps.once("entered", () => {
    instance.entering = [];
    if (instance.phase === "running") world.instances.save(instance);
  });
  for (const player of gathering.party) await runHook(by, steps, "on_enter", player);
  await recount(by, steps, undefined);
  return result;
}

function gather({ world: { places }, instance }: InstanceAgent, steps: Steps): Gathering {
  let wasInterrupted = true;
  const found = steps.once("gather", () => {
    const party = instance.entering;
    wasInterrupted = party.some((member) => !places.online.has(member));
    return { party, room: places.get(party[0] ?? "")?.parent ?? undefined };
  });
  return { ...found, wasInterrupted };
}

/** Gives `entered` if the party may now be moved in. */
async function setUp(by: InstanceAgent, steps: Steps, entry: Entry, gathering: Gathering): Promise<EntryResult> {
  const { world, id, instance, phases, object, cause } = by;
  const { usher, terms, onParked } = entry;
  const { party, room } = gathering;
  const forNobody = { ...by, cause: { ...cause, player: undefined, using: undefined } };
  const isPartyBack = (): Promise<boolean> =>
    steps.part("party", (inner) => awaitReturn(by, inner, gathering, onParked));
  await steps.part("on_create", async () => object.lifeCycle.settling);
  await steps.part("prepare", (inner) => prepare(forNobody, inner, terms?.scenario, onParked));
  if (!(await isPartyBack())) return "absent";
  const isStarting = steps.once("start", () => {
    if (terms?.timeLimit) setClock(forNobody, terms.timeLimit);
    return instance.phase === "preparing";
  });
  if (isStarting) await runHook(forNobody, steps, "on_start");
  if (!(await isPartyBack())) return "absent";
  return steps.once("verdict", () => {
    // The leader may have walked out of a builder's rooms before this began.
    const isInReach = denyMoving({ world, id: usher, cause }, party[0] ?? "", id) === undefined;
    if (!isInReach || !areTogether(world, party, room)) return "absent";
    return phases.advance("prepared") ? "entered" : "busy";
  });
}

/** Waits for members whom a restart took out of the game. Gives false if they did not come back in time. */
async function awaitReturn(
  by: InstanceAgent,
  steps: Steps,
  gathering: Gathering,
  onParked: () => void,
): Promise<boolean> {
  const { world, instance, object } = by;
  const { places, parties, clock } = world;
  const { party, room, wasInterrupted } = gathering;
  // One who has quit has also left the party.
  const isExpected = (member: ActorId): boolean =>
    places.get(member)?.parent === room && parties.of(member).includes(party[0] ?? "");
  const isWaiting = (): boolean =>
    instance.phase === "preparing" && party.every(isExpected) && party.some((member) => !places.online.has(member));
  if (!steps.once("is away", () => wasInterrupted && isWaiting())) return true;
  onParked();
  // Looking once a second also lets a login show its own room first.
  for (let waited = 0; waited < ABANDONED_MS && !object.isSuspended; waited += POLL_MS) {
    await new Promise<void>((resolve) => clock.after(POLL_MS - (clock.now() % POLL_MS), resolve));
    if (!isWaiting()) return true;
  }
  return false;
}
