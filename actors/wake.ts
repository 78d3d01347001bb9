// Turns an id into the actor that it names.

import { type ActorId, isPlayer, isRoom, isRouteHost, scriptKind, workbenchUser } from "../src/protocol/ids.ts";
import type { Cause } from "../src/protocol/messages.ts";
import { keeperOwner } from "../src/protocol/row-messages.ts";
import type { Wake } from "../src/runtime/router.ts";
import { canOpen, cardOf, exists, UNBORN } from "../src/world/things.ts";
import type { World } from "../src/world/world.ts";
import { FieldSet } from "./field-set/field-set.ts";
import { Item } from "./item/item.ts";
import { Keeper } from "./keeper/keeper.ts";
import { Npc } from "./npc/npc.ts";
import { Checkpoint } from "./object/checkpoint.ts";
import { countTry } from "./object/probation.ts";
import { readObject, type StoredObject } from "./object/record.ts";
import { resume } from "./object/resumption.ts";
import { type Resumption, readSavedTasks } from "./object/saved-tasks.ts";
import type { WorldObject } from "./object/world-object.ts";
import { Player } from "./player/player.ts";
import { Room } from "./room/room.ts";
import { RouteHost } from "./route-host/route-host.ts";
import { Workbench } from "./workbench/workbench.ts";

export async function loadActor(world: World, id: ActorId, isRecovering: boolean): Promise<Wake> {
  const rowsOf = keeperOwner(id);
  if (rowsOf !== undefined) return () => new Keeper(world, rowsOf);
  world.vacancies.waking(id);
  const stamp = world.places.get(id)?.card.stamp ?? UNBORN;
  const stored = stamp === UNBORN ? undefined : await readObject(world.journal, id);
  const hasRecord = stored?.seal !== undefined || (isRecovering && !stored);
  const saved = hasRecord ? await readSavedTasks(world, id, stored?.move ?? 0) : undefined;
  const letNextGo = saved && (await countTry(world, id, saved));
  return (cause) => {
    let actor: WorldObject | undefined;
    try {
      actor = actorFor(world, id, stored) ?? (saved && remainsOf(world, id));
      if (saved) takeUp(world, id, actor, saved, cause);
      else actor?.lifeCycle.load(cause);
    } finally {
      if (letNextGo)
        queueMicrotask(() => void Promise.resolve(actor?.lifeCycle.currentOrRetired?.caughtUp()).then(letNextGo));
    }
    actor?.collectGold();
    if (actor instanceof Player) actor.presence.resume(cause);
    return actor;
  };
}

function takeUp(
  { journal }: World,
  id: ActorId,
  actor: WorldObject | undefined,
  saved: Resumption,
  cause: Cause,
): void {
  if (actor) {
    actor.keeper = new Checkpoint(actor, saved);
    actor.onRecovered = resume(actor, saved, cause);
    return;
  }
  saved.stored.clear();
  journal.delete("tasks", id);
}

/** A thing that was destroyed wakes only to finish its tasks. */
function remainsOf(world: World, id: ActorId): WorldObject | undefined {
  const kind = id.startsWith("/") ? scriptKind(id) : undefined;
  return kind === "npc" ? new Npc(world, id, undefined) : kind === "item" ? new Item(world, id, undefined) : undefined;
}

function actorFor(world: World, id: ActorId, stored: StoredObject | undefined): WorldObject | undefined {
  const { places, settings } = world;
  if (workbenchUser(id)) return new Workbench(world, id, undefined);
  // Rooms, players and route hosts get their place the first time that they are needed.
  if (!places.get(id)) {
    const isNew = isPlayer(id) ? Player.hasAccount(world, id) : isRoom(id) && exists(world, id) && canOpen(world, id);
    if (!isNew && !isRouteHost(id)) return undefined;
    places.add(id, isPlayer(id) ? settings.start : null, { ...cardOf(world, id), stamp: UNBORN });
    world.vacancies.waking(id);
  }
  if (isRouteHost(id)) return new RouteHost(world, id, stored);
  if (isPlayer(id)) return new Player(world, id, stored);
  if (isRoom(id)) return new Room(world, id, stored);
  const instance = scriptKind(id) === "fieldset" ? world.instances.around(id) : undefined;
  if (instance) return new FieldSet(world, instance, stored);
  return scriptKind(id) === "npc" ? new Npc(world, id, stored) : new Item(world, id, stored);
}
