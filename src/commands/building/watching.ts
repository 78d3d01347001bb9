// Tells open editors when scripts change, whoever changed them and on whichever node.

import { type Account, hasRole } from "../../protocol/accounts.ts";
import type { ActorId, Path } from "../../protocol/ids.ts";
import { ENGINE, inBackground } from "../../protocol/messages.ts";
import type { ListedScript } from "../../protocol/workshop.ts";
import { denyEdit, denyReading, ownerFor } from "../../world/authority.ts";
import type { World } from "../../world/world.ts";
import type { Typist } from "../context.ts";

/** For each player who watches, the session that asked to. */
type Watchers = Map<ActorId, ActorId>;

type Watcher = Pick<Typist, "world" | "id"> & { readonly presence: Pick<Typist["presence"], "session"> };

const watchersByWorld = new WeakMap<World, Watchers>();

export function listed(world: World, account: Account, path: Path): ListedScript {
  const editable = !denyEdit(world, ownerFor(world, account, path), path);
  return { path, editable, version: world.library.source(path)?.version ?? 0 };
}

export function isWatchingScripts({ world, id, presence }: Watcher): boolean {
  return presence.session !== undefined && watchersByWorld.get(world)?.get(id) === presence.session;
}

/** It lasts while the player has this session, unless their node is lost. After either, the client gets a `player` view. */
export function watchScripts({ world, id, presence }: Watcher): void {
  const watchers = watchersByWorld.get(world) ?? follow(world);
  if (presence.session) watchers.set(id, presence.session);
}

function follow(world: World): Watchers {
  const watchers: Watchers = new Map();
  watchersByWorld.set(world, watchers);
  world.library.onChange((_, edited) => {
    for (const [player, session] of watchers) {
      if (world.logins.get(player)?.session === session && world.router.hosts(player)) tell(world, player, edited);
      else watchers.delete(player);
    }
  });
  return watchers;
}

function tell(world: World, player: ActorId, edited: readonly Path[]): void {
  const account = world.accounts.of(player);
  if (!account || !hasRole(account.role, "builder")) return;
  const scripts = edited
    .filter((path) => !denyReading(world, ownerFor(world, account, path), path))
    .map((path) => listed(world, account, path));
  if (scripts.length > 0)
    world.router.send(ENGINE, player, { type: "show", view: { shows: "scripts", scripts } }, inBackground());
}
