// Tells where a room's exits lead without waking the room.

import { type ActorId, blueprintIdOf, isCell, WORLD } from "../protocol/ids.ts";
import { derive } from "../protocol/messages.ts";
import type { Card, Exit } from "../protocol/world.ts";
import type { Agent } from "./agent.ts";
import type { DeclaredExit } from "./blueprint.ts";
import type { ExitsVersion } from "./exit-cache.ts";
import { ignoreCallFailure, isCurrent } from "./hooks.ts";
import { digestOf, exitsFrom } from "./room-exits.ts";
import { exists, UNBORN } from "./things.ts";
import type { World } from "./world.ts";

interface StoredExits {
  readonly exits?: [string, ActorId | null][];
}

const NOTHING: ReadonlyMap<string, never> = new Map<string, never>();

/** The room's exits if they are remembered, or follow from its script alone. Otherwise `fetchExits` gives them. */
export function peekExits(world: World, room: ActorId): readonly Exit[] | undefined {
  const version = versionOf(world.places.get(room)?.card);
  const known = world.exitCache.get(room, version);
  if (known) return known;
  const isThere = exists(world, room);
  const declared = isThere ? declaredBy(world, room) : NOTHING;
  if (isThere && version !== undefined && version !== digestOf(declared, NOTHING)) return undefined;
  if (cellsBehindDoors(declared).length > 0) return undefined;
  const exits = exitsFrom(world, room, declared, NOTHING);
  remember(world, room, version, exits);
  return exits;
}

/**
 * Reads what `set_exit` has changed from the store. If that does not account for the digest on the room's card, its top
 * level reads `state` or throws dice. Only the room knows what it then declared, so it is asked.
 */
export async function fetchExits({ world, id, cause }: Agent, room: ActorId): Promise<readonly Exit[]> {
  const { library, places, journal, router, scheduler } = world;
  const inTurn = <T>(step: () => T): Promise<T> => scheduler.inTurn(derive(cause, world.ownerOf(room)), step);
  const { revision } = library;
  const version = versionOf(places.get(room)?.card);
  const stored = version === undefined ? undefined : await journal.get<StoredExits>("objects", room);
  const changes = new Map(stored?.exits);
  const declared = await inTurn(() => declaredBy(world, room));
  for (const cell of cellsBehindDoors(declared)) await inTurn(() => world.blueprint(cell));
  const derived = await inTurn(() => exitsFrom(world, room, declared, changes));
  const mustAsk = version && version !== digestOf(declared, changes) && isCurrent(world, places.get(room));
  const exits = mustAsk ? await router.ask(id, room, { type: "exits" }, cause).catch(ignoreCallFailure) : derived;
  const isUnchanged = revision === library.revision && version === versionOf(places.get(room)?.card);
  if (exits && isUnchanged) remember(world, room, version, exits);
  return exits ?? derived;
}

function declaredBy(world: World, room: ActorId): ReadonlyMap<string, DeclaredExit> {
  return world.blueprint(blueprintIdOf(room))?.declared.exits ?? NOTHING;
}

/** The far side of each such door is known only by running a top level, and a slice has time for no more than one. */
function cellsBehindDoors(declared: ReadonlyMap<string, DeclaredExit>): ActorId[] {
  return [...declared.values()].filter(({ door, to }) => door !== undefined && isCell(to)).map(({ to }) => to);
}

function remember(
  { instances, exitCache, ownerOf }: World,
  room: ActorId,
  version: ExitsVersion,
  exits: readonly Exit[],
): void {
  // A builder's cell is remembered at their own expense, and seems to have no exits while they are out of time for trials.
  if (isCell(room) && ownerOf(room) !== WORLD) return;
  // An instance that is being set up may yet gain rooms, to which its paths will then lead.
  if (instances.around(room)?.phase !== "preparing") exitCache.set(room, version, exits);
}

/** Undefined for a room that has never run, and empty for a card that was saved before cards had digests. */
function versionOf(card: Card | undefined): ExitsVersion {
  return !card || card.stamp === UNBORN ? undefined : (card.exitsDigest ?? "");
}
