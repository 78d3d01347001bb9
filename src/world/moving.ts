// A move: ask for consent, change the one record if it still holds, then run the hooks.

import { shownName } from "../accounts/names.ts";
import { type ActorId, instanceKeyOf, isLiving, isPlayer, isRoom } from "../protocol/ids.ts";
import type { Exit } from "../protocol/world.ts";
import type { CallOptions } from "../runtime/calls.ts";
import { type Steps, UNSAVED } from "../runtime/steps.ts";
import { type Agent, askOnce, reasonOf } from "./agent.ts";
import { arrived, departed } from "./arrivals.ts";
import { denyEntry, mayWithhold, overloadedBy } from "./authority.ts";
import { arrivingFrom, leavingBy } from "./directions.ts";
import { renamedDoor } from "./doors.ts";
import { awaken, ignoreCallFailure, isCurrent, refusalOf } from "./hooks.ts";
import { sentence, tellRoom } from "./speech.ts";
import { canOpen, exists, hasRoomFor, relocate, titleOf } from "./things.ts";
import { defineWorkflow, runWorkflow } from "./workflows.ts";
import type { World } from "./world.ts";

export interface Mover extends Agent {
  /** The conversation that this move belongs to, and so does not end. */
  readonly thread?: string;
  /** What to do if a `can_` hook sleeps or asks a question. */
  readonly patience?: CallOptions | undefined;
}

export interface MoveOptions {
  readonly direction?: string;
  /** No hook is asked. */
  readonly forced?: boolean;
  /** It goes from wherever it then is, so that moving it about cannot keep it from going. */
  readonly fromAnywhere?: boolean;
  /** Asked before consent is sought and again just before the change. Gives a reason to refuse. */
  readonly check?: () => string | undefined;
  /** Runs in the step that makes the change, ahead of the hooks. */
  readonly onMoved?: () => void;
}

/** A change of place that has been made. */
interface Moved {
  readonly id: ActorId;
  readonly from: ActorId;
  readonly to: ActorId;
  readonly direction: string | undefined;
  /** The instance that a player has left, which hears of it once they have been shown where they are. */
  readonly left?: ActorId | undefined;
}

/** Gives the reason if the thing did not move. Without `steps` a crash may end it, but not between change and hooks. */
export async function move(
  by: Mover,
  id: ActorId,
  to: ActorId,
  options: MoveOptions = {},
  steps: Steps = UNSAVED,
): Promise<string | undefined> {
  const { world } = by;
  // The script of either may be moved while consent is sought.
  const current = world.library.moves.id;
  const impossible = (): string | undefined => options.check?.() ?? obstacle(by, current(id), current(to));
  const start = steps.once("start", () => {
    const place = world.places.get(current(id));
    if (!place?.parent) return world.text.phrase(isRoom(id) ? "move-room" : "thing-gone");
    return impossible() ?? (place.parent === to ? undefined : { from: place.parent, version: place.version });
  });
  if (typeof start !== "object") return start;
  if (isRoom(to) && !isCurrent(world, world.places.get(to))) await awaken(by, to);
  const refusal = options.forced
    ? undefined
    : await steps.part("consent", (asking) => consent(by, asking, id, start.from, to, options.direction));
  if (refusal !== undefined) return refusal;
  const { places } = world;
  const isLocal = (): boolean => (isPlayer(id) ? places.areInOneZone(id, to) : places.areLocal(id, to));
  return world.journal.exclusive<string | undefined | Promise<undefined>>(() => {
    const moved = steps.once("change", () => {
      const now = world.places.get(current(id));
      const isStale = now?.version !== start.version && !options.fromAnywhere;
      const refusal = !now?.parent || isStale ? world.text.phrase("thing-gone") : impossible();
      if (refusal !== undefined || !now?.parent) return refusal;
      return carryOut(by, { id: now.id, from: now.parent, to: current(to), direction: options.direction }, options);
    });
    if (typeof moved !== "object") return moved;
    return runWorkflow(by, afterMove(moved), steps);
  }, isLocal);
}

/** Gives undefined if no hook is to follow. */
function carryOut(by: Mover, moved: Moved, { onMoved }: MoveOptions): Moved | undefined {
  const { world } = by;
  const { id, from, to, direction } = moved;
  const name = isLiving(id) ? sentence(titleOf(world, id)) : "";
  const change = (): void => relocate(world, id, to, reasonOf(by));
  const left = world.places.online.has(id) ? world.instances.holdNews(change) : void change();
  onMoved?.();
  if (isPlayer(id) && !world.places.online.has(id)) return undefined;
  if (isLiving(id)) {
    tellRoom(by, from, leavingBy(world.text, name, direction));
    tellRoom(by, to, arrivingFrom(world.text, sentence(titleOf(world, id)), direction), id);
  }
  return left ? { ...moved, left } : moved;
}

const afterMove = defineWorkflow("after a move", async (by: Mover, steps: Steps, moved: Moved): Promise<undefined> => {
  const { id, from, to, direction, left } = moved;
  // The player hears of it first, so that a conversation is over before any hook starts another.
  if (isPlayer(id)) await askOnce(by, steps, id, { type: "moved", thread: by.thread }).catch(ignoreCallFailure);
  await departed(by, steps, id, from, to);
  if (left) steps.once("recount", () => by.world.instances.recount(left, id));
  await arrived(by, steps, id, from, to, direction);
});

/** Takes a player or NPC through an exit of the room that it is in. */
export function walk(
  by: Mover,
  steps: Steps,
  id: ActorId,
  room: ActorId,
  exit: Exit,
  check?: () => string | undefined,
): Promise<string | undefined> {
  const { world } = by;
  const { door, direction, to } = exit;
  const current = world.library.moves.id;
  const barred = (): string | undefined => {
    if (world.places.get(current(id))?.parent !== current(room)) return world.text.phrase("move-not-from-here");
    if (door && world.doors.state({ ...door, id: renamedDoor(door.id, current) }) !== "open")
      return world.text.phrase("doorway-closed", { door: door.name });
    // What an instance made is cleared away with it.
    if (!isPlayer(id) && instanceKeyOf(room) !== instanceKeyOf(to)) return world.text.phrase("move-out-of-instance");
    return exists(world, current(to)) ? check?.() : world.text.phrase("move-unbuilt");
  };
  return move(by, id, to, { direction, check: barred }, steps);
}

function obstacle({ world }: Agent, id: ActorId, to: ActorId): string | undefined {
  if (!exists(world, to)) return world.text.phrase("move-no-place", { place: to });
  if (!canOpen(world, to)) return world.text.phrase("move-over-quota");
  if (isPlayer(id)) return isRoom(to) ? denyEntry(world, id, to) : world.text.phrase("move-player-outside-room");
  if (isRoom(to) && world.index.isTemplate(to)) return world.text.phrase("move-into-field-set");
  if (world.places.outwards(to).includes(id)) return world.text.phrase("move-into-itself");
  if (world.places.get(id)?.parent !== to && !hasRoomFor(world, to, 1)) return world.text.phrase("move-no-room");
  return overload(world, id, to);
}

function overload(world: World, id: ActorId, to: ActorId): string | undefined {
  const { places, limits } = world;
  const carrier = places.carrierOf(to);
  if (!carrier || carrier === places.carrierOf(id)) return undefined;
  const builder = overloadedBy(world, to, [id, ...places.everythingIn(id).map((inner) => inner.id)]);
  return (
    builder && world.text.phrase("move-overloaded", { count: limits.builder_carried, builder: shownName(builder) })
  );
}

async function consent(
  by: Mover,
  steps: Steps,
  id: ActorId,
  from: ActorId,
  to: ActorId,
  direction: string | undefined,
): Promise<string | undefined> {
  const thing = { handle: id };
  const mover = { handle: by.id };
  let refusal: string | undefined;
  if (!isRoom(from))
    refusal = mayWithhold(by.world, from, id)
      ? await refusalOf(by, steps, from, "can_remove", [thing, mover])
      : undefined;
  else if (isLiving(id)) refusal = await refusalOf(by, steps, from, "can_leave", [thing, direction ?? null]);
  if (refusal !== undefined) return refusal;
  if (!isRoom(to)) return refusalOf(by, steps, to, "can_put", [thing, mover]);
  return isLiving(id) ? refusalOf(by, steps, to, "can_enter", [thing]) : undefined;
}
