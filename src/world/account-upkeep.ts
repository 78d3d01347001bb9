// Brings players into line with accounts that were renamed, demoted or deleted, on any node or while the server was stopped.

import { playerOf } from "../protocol/accounts.ts";
import { type ActorId, accountOf } from "../protocol/ids.ts";
import { ENGINE, inBackground } from "../protocol/messages.ts";
import { eraseSavedTasks } from "./erasing-tasks.ts";
import { clearHome } from "./home-clearing.ts";
import { ignoreCallFailure } from "./hooks.ts";
import { announceParting } from "./party-upkeep.ts";
import { erasePersonalData } from "./personal-data.ts";
import { erase } from "./things.ts";
import type { World } from "./world.ts";

const THINGS_AT_ONCE = 100;
/** A plugin may have to read a whole collection. */
const PLUGINS_PATIENCE_MS = 600_000;

export function followAccounts(world: World): void {
  const { accounts, logins, router, scheduler } = world;
  accounts.onChange((player, change) => {
    // The step that made the change must finish first.
    queueMicrotask(() => {
      if (!router.hosts(player)) return;
      if (change === "renamed") showNewName(world, player);
      if (change === "role" && accounts.of(player)?.role === "player" && logins.get(player))
        router.send(ENGINE, player, { type: "debug_forbidden" }, inBackground());
      if (change === "deleted") clearAway(world, player).catch(scheduler.onFault);
    });
  });
}

/** Does what the players' last node left undone. */
export async function adoptAccounts(world: World, isNew: (id: ActorId) => boolean): Promise<void> {
  const { accounts, places, scheduler } = world;
  for (const account of accounts.renamed()) {
    const player = playerOf(account);
    if (isNew(player) && places.get(player)?.card.name !== account.name) showNewName(world, player);
  }
  for (const player of accounts.unfinishedDeletions().filter(isNew))
    await clearAway(world, player).catch(scheduler.onFault);
}

function showNewName({ places, router }: World, player: ActorId): void {
  if (places.get(player)) router.send(ENGINE, player, { type: "renamed" }, inBackground());
}

/** Each step can be done again, so a crash between two of them leaves nothing behind. */
async function clearAway(world: World, player: ActorId): Promise<void> {
  const { accounts, journal, places, router } = world;
  if (places.get(player) && router.mayBeAwake(player))
    await router.ask(ENGINE, player, { type: "boot", text: "" }, inBackground()).catch(ignoreCallFailure);
  while (!(await journal.exclusive(() => eraseSome(world, player)))) await journal.saved();
  await erasePersonalData(world, player);
  await clearHome(world, player);
  await tellPlugins(world, player);
  accounts.endDeletion(player);
}

/** The start room acts, since the player has gone. A failed call leaves the deletion to be finished at the next start. */
async function tellPlugins({ index, router, settings }: World, player: ActorId): Promise<void> {
  const event = { name: "account_deleted", target: player };
  if (index.pluginsWith("watchers", event.name).length === 0) return;
  const message = { type: "event", to: "watchers", event } as const;
  await router.ask(ENGINE, settings.start, message, inBackground(), { deadlineMs: PLUGINS_PATIENCE_MS });
}

/** Gives true once the player has gone too. */
function eraseSome(world: World, player: ActorId): boolean {
  const { areas, places, logins, parties } = world;
  const by = { world, id: ENGINE, cause: inBackground() };
  // The innermost go first, so that each is empty by its turn.
  const carried = places.everythingIn(player).reverse();
  for (const { id } of carried.slice(0, THINGS_AT_ONCE)) erase(by, id);
  if (carried.length > THINGS_AT_ONCE) return false;
  for (const { id } of [...places.leftBy(player)]) places.setLeftBy(id, undefined);
  announceParting(by, parties.forget(player));
  logins.set(player, undefined);
  areas.removeBuilder(accountOf(player));
  erase(by, player);
  // If this fails, the next start deletes them.
  eraseSavedTasks(world, player).catch(() => {});
  return true;
}
