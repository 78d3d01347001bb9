// Checks a party against a field set's terms, and makes its instance.

import { randomBytes } from "node:crypto";
import { Refusal } from "../protocol/errors.ts";
import { type ActorId, type Path, pathOf, scriptKind } from "../protocol/ids.ts";
import type { EntryResult } from "../protocol/instance-messages.ts";
import { numberOf } from "../protocol/values.ts";
import { cardField } from "../protocol/world.ts";
import { CallFailure } from "../runtime/calls.ts";
import type { Steps } from "../runtime/steps.ts";
import { askOnce } from "./agent.ts";
import type { DeclaredFieldSet } from "./blueprint.ts";
import type { Mover } from "./moving.ts";
import { cardOf, UNBORN } from "./things.ts";
import type { World } from "./world.ts";

/** Each of a scenario's tasks has a deadline of its own. */
const LONGEST_SETUP_MS = 60 * 60 * 1000;

type Usher = Mover & { readonly thread: string };

export async function enterFieldSet(by: Usher, steps: Steps, path: Path, leader: ActorId): Promise<EntryResult> {
  return by.world.journal.exclusive(() => {
    const made = steps.once("make", () => makeInstance(by, path, leader));
    if (typeof made === "string") return made;
    const options = { ...by.patience, deadlineMs: LONGEST_SETUP_MS };
    return askOnce(by, steps, made.id, { type: "open", thread: by.thread }, options).catch(busyIfClosed);
  });
}

function makeInstance(by: Usher, path: Path, leader: ActorId): { id: ActorId } | EntryResult {
  const { world } = by;
  const { places, instances } = world;
  const terms = scriptKind(path) === "fieldset" ? world.blueprint(path)?.declared.fieldSet : undefined;
  if (!terms) throw new Refusal(world.library.faults.get(path) ?? `no field set at ${path}`);
  const missing = terms.rooms.find((room) => !world.library.source(room));
  if (missing) throw new Refusal(`${terms.where}: fieldset: no room at ${missing}`);
  const party = world.parties.of(leader);
  const refusal = objection(world, path, terms, leader, party);
  if (refusal) return refusal;
  world.quotas.check(world.ownerOf(path), "objects", 1 + terms.rooms.length);

  const id = `${path}#${randomBytes(6).toString("hex")}`;
  instances.add({
    id,
    phase: "preparing",
    rooms: [...terms.rooms],
    exit: terms.exit,
    deadline: null,
    entering: party,
    members: [],
    seed: newSeed(world),
    values: [],
  });
  places.add(id, null, { ...cardOf(world, path), stamp: UNBORN });
  return { id };
}

/** An instance that its script closed during set-up may be gone by the time that a restart has ended. */
function busyIfClosed(error: unknown): EntryResult {
  if (error instanceof CallFailure && error.reason === "gone") return "busy";
  throw error;
}

export function newSeed({ random }: Pick<World, "random">): number {
  return Math.floor(random() * 2 ** 31);
}

export function areTogether({ places }: World, party: readonly ActorId[], room: ActorId | undefined): boolean {
  return room !== undefined && party.every((member) => places.roomOf(member) === room);
}

function objection(
  world: World,
  path: Path,
  terms: DeclaredFieldSet,
  leader: ActorId,
  party: readonly ActorId[],
): EntryResult | undefined {
  const { places, instances } = world;
  const levelOf = (member: ActorId): number => numberOf(cardField(cardOf(world, member), "level")) ?? 1;
  if (party[0] !== leader) return "not_leader";
  if (party.length < terms.minPlayers || party.length > terms.maxPlayers) return "party_size";
  if (party.some((member) => levelOf(member) < (terms.minLevel ?? Number.NEGATIVE_INFINITY))) return "level";
  if (!areTogether(world, party, places.roomOf(leader))) return "absent";
  const open = [...instances.all()].filter(({ id, phase }) => pathOf(id) === path && phase !== "closing");
  return open.length >= terms.maxInstances || party.some((member) => instances.isEngaged(member)) ? "busy" : undefined;
}
