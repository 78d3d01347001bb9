// A move: ask for consent, change the one record if it still holds, then run the hooks.

import { shownName } from "../accounts/names.ts";
import { type ActorId, instanceKeyOf, isLiving, isPlayer, isRoom } from "../protocol/ids.ts";
import type { Exit } from "../protocol/world.ts";
import type { CallOptions } from "../runtime/calls.ts";
import { type Agent, reasonOf } from "./agent.ts";
import { denyEntry, mayWithhold, overloadedBy } from "./authority.ts";
import { arrivingFrom, leavingBy } from "./directions.ts";
import { renamedDoor } from "./doors.ts";
import { awaken, ignoreCallFailure, isCurrent, notify, notifyWith, refusalOf } from "./hooks.ts";
import { sentence, tellRoom } from "./speech.ts";
import { canOpen, exists, hasRoomFor, relocate, titleOf } from "./things.ts";
import type { World } from "./world.ts";

export interface Mover extends Agent {
  /** The conversation that this move belongs to, and so does not end. */
  readonly thread?: string;
  /** What to do if a `can_` hook sleeps or asks a question. */
  readonly patience?: CallOptions;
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

/** Gives the reason if the thing did not move. */
export async function move(
  by: Mover,
  id: ActorId,
  to: ActorId,
  options: MoveOptions = {},
): Promise<string | undefined> {
  const { world } = by;
  // The script of either may be moved while consent is sought.
  const current = world.library.moves.id;
  const place = world.places.get(current(id));
  if (!place?.parent) return world.text.phrase(isRoom(id) ? "move-room" : "thing-gone");
  const { parent: from, version } = place;
  const impossible = (): string | undefined => options.check?.() ?? obstacle(by, current(id), current(to));
  const early = impossible();
  if (early !== undefined || from === to) return early;
  if (isRoom(to) && !isCurrent(world, world.places.get(to))) await awaken(by, to);
  const refusal = options.forced ? undefined : await consent(by, id, from, to, options.direction);
  if (refusal !== undefined) return refusal;
  return world.journal.exclusive<string | Promise<undefined>>(() => {
    const now = world.places.get(current(id));
    if (!now?.parent || (now.version !== version && !options.fromAnywhere)) return world.text.phrase("thing-gone");
    return impossible() ?? carryOut(by, now.id, now.parent, current(to), options);
  });
}

async function carryOut(by: Mover, id: ActorId, from: ActorId, to: ActorId, options: MoveOptions): Promise<undefined> {
  const { world } = by;
  const tellInstance = world.places.online.has(id) ? world.instances.holdNews(id) : undefined;
  const name = isLiving(id) ? sentence(titleOf(world, id)) : "";
  relocate(world, id, to, reasonOf(by));
  options.onMoved?.();
  if (isPlayer(id) && !world.places.online.has(id)) return undefined;
  if (isLiving(id)) {
    tellRoom(by, from, leavingBy(world.text, name, options.direction));
    tellRoom(by, to, arrivingFrom(world.text, sentence(titleOf(world, id)), options.direction), id);
  }
  // The player hears of it first, so that a conversation is over before any hook starts another.
  if (isPlayer(id))
    await world.router.ask(by.id, id, { type: "moved", thread: by.thread }, by.cause).catch(ignoreCallFailure);
  await departed(by, id, from, to).finally(tellInstance);
  await arrived(by, id, from, to, options.direction);
  return undefined;
}

/** Takes a player or NPC through an exit of the room that it is in. */
export function walk(
  by: Mover,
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
  return move(by, id, to, { direction, check: barred });
}

export async function departed(by: Agent, id: ActorId, from: ActorId, to: ActorId): Promise<void> {
  await Promise.all([notify(by, from, "left_inv", id, to), ...bystanders(by, id, from, "on_depart")]);
}

export async function arrived(by: Agent, id: ActorId, from: ActorId, to: ActorId, direction?: string): Promise<void> {
  await Promise.all([
    notify(by, to, "entered_inv", id, from),
    notifyWith(by, id, "on_moved", [{ handle: from }, direction ?? null]),
    ...bystanders(by, id, to, "on_arrive"),
  ]);
}

function bystanders(by: Agent, id: ActorId, room: ActorId, hook: "on_arrive" | "on_depart"): Promise<void>[] {
  if (!isLiving(id) || !isRoom(room)) return [];
  const notices: Promise<void>[] = [];
  for (const other of by.world.places.contents(by.world.library.moves.id(room))) {
    const watching = other.card.hooks.includes(hook) || !isCurrent(by.world, other);
    if (watching && other.id !== id) notices.push(notify(by, other.id, hook, id));
  }
  return notices;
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
  id: ActorId,
  from: ActorId,
  to: ActorId,
  direction: string | undefined,
): Promise<string | undefined> {
  const thing = { handle: id };
  const mover = { handle: by.id };
  let refusal: string | undefined;
  if (!isRoom(from))
    refusal = mayWithhold(by.world, from, id) ? await refusalOf(by, from, "can_remove", [thing, mover]) : undefined;
  else if (isLiving(id)) refusal = await refusalOf(by, from, "can_leave", [thing, direction ?? null]);
  if (refusal !== undefined) return refusal;
  if (!isRoom(to)) return refusalOf(by, to, "can_put", [thing, mover]);
  return isLiving(id) ? refusalOf(by, to, "can_enter", [thing]) : undefined;
}
