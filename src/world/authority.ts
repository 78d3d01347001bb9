// Every rule about what a script or a person may do to what. Each gives the reason for refusing, or undefined.
// An actor's authority is its script's owner's, whoever set it going and whatever code it has loaded.

import { type Account, hasRole, keyOf, type Role } from "../protocol/accounts.ts";
import { Refusal } from "../protocol/errors.ts";
import {
  type ActorId,
  areaOf,
  homeOwnerOf,
  isArea,
  isCell,
  isPlayer,
  isRoom,
  isStd,
  type Owner,
  type Path,
  pathOf,
  playerId,
  scriptKind,
  WORLD,
} from "../protocol/ids.ts";
import type { Entry } from "../protocol/ledger.ts";
import type { Tier } from "../protocol/object-messages.ts";
import type { Deal } from "../protocol/player-messages.ts";
import type { Swap } from "../protocol/swap.ts";
import type { Agent } from "./agent.ts";
import { isIn } from "./areas.ts";
import type { Use } from "./logins.ts";
import { ownerOfPlace, type Place } from "./places.ts";
import type { World } from "./world.ts";

export type Denial = string | undefined;

/** These would let a builder's things pass for the world's. */
const WORLD_ONLY_FIELDS = new Set(["number", "value", "gold"]);
/** How long a builder's thing may go on answering a player who has used it. */
const USE_MS = 60_000;

export function demand(denial: Denial): void {
  if (denial !== undefined) throw new Refusal(denial);
}

/** With whose authority a person acts on this script or object: the world's, that of an area of theirs, or their own. */
export function ownerFor(world: World, account: Account, idOrPath: ActorId | Path): Owner {
  if (hasRole(account.role, "wizard")) return WORLD;
  const area = world.areas.get(world.ownerOf(idOrPath));
  return area?.builders.includes(keyOf(account)) ? area.path : keyOf(account);
}

export function governs(world: World, owner: Owner, idOrPath: ActorId | Path): boolean {
  return owner === WORLD || owner === world.ownerOf(idOrPath);
}

/** An area's own path lies outside it, so its builders would otherwise be told that it is not theirs. */
function denyBareArea({ areas, library }: World, path: Path): Denial {
  const isBare = areas.get(path) && !library.source(path);
  return isBare ? `${path} is an area. Name a script in it, as listed by: ls ${path}` : undefined;
}

export function denyControl(world: World, owner: Owner, idOrPath: ActorId | Path): Denial {
  if (governs(world, owner, idOrPath)) return undefined;
  return denyBareArea(world, idOrPath) ?? `denied: ${idOrPath} is not yours`;
}

/** Whether this person may stop, trace and see into an object, or a script's code. It is asked afresh each time. */
export function mayDebug(world: World, player: ActorId, idOrPath: ActorId | Path): boolean {
  const account = world.accounts.of(player);
  if (!account || !hasRole(account.role, "builder")) return false;
  return governs(world, ownerFor(world, account, idOrPath), idOrPath);
}

export function denyDebugging(world: World, player: ActorId, idOrPath: ActorId | Path): Denial {
  return mayDebug(world, player, idOrPath) ? undefined : `denied: ${idOrPath} is not yours`;
}

export function denyEdit(world: World, owner: Owner, path: Path): Denial {
  const home = world.ownerOf(path);
  const isName = /^(?=..|\p{sc=Han})[\p{L}\p{M}]{1,40}\d{0,9}$/u.test(home);
  if (home !== WORLD && !isArea(home) && !(isName && path.startsWith(`/home/${home}/`))) {
    return "a home is /home/NAME/, with the builder's name in lower case";
  }
  if (isArea(home) && !isIn(home, path) && !world.library.source(path)) return `${areaOf(path)} is now ${home}`;
  if (home !== WORLD && scriptKind(path) === "plugin")
    return `denied: plugins cannot be kept under ${isArea(home) ? home : "/home"}`;
  if (governs(world, owner, path)) return undefined;
  const folders = [isArea(owner) ? owner : `/home/${owner}`, ...world.areas.of(owner).map((area) => area.path)];
  return denyBareArea(world, path) ?? `denied: you can change only what is under ${folders.join(" and ")}`;
}

export function denyReading(world: World, owner: Owner, path: Path): Denial {
  return governs(world, owner, path) || isStd(path)
    ? undefined
    : (denyBareArea(world, path) ?? `denied: ${path} is not yours, nor under /std`);
}

export function denyLoading(world: World, owner: Owner, path: Path): Denial {
  if (owner !== WORLD) return denyReading(world, owner, path);
  const other = world.ownerOf(path);
  return other === WORLD
    ? undefined
    : `denied: a world script cannot load code from ${isArea(other) ? other : "/home"}`;
}

export function denyExit(world: World, owner: Owner, to: ActorId): Denial {
  if (governs(world, owner, to) || to === world.settings.start) return undefined;
  if (world.areas.get(owner)?.borders.includes(pathOf(to))) return undefined;
  const rule = isArea(owner)
    ? `${owner} may not lead there until an admin types: areas link ${owner} ${pathOf(to)}`
    : `a builder may lead people only to their own rooms and to ${world.settings.start}`;
  return denyBareArea(world, to) ?? `denied: ${rule}`;
}

/** A new cell counts against its owner's quotas, and there may be no end of them. */
export function denyOpening(world: World, owner: Owner, room: ActorId): Denial {
  return isCell(room) && !world.places.get(room) ? denyControl(world, owner, room) : undefined;
}

export function denyPhrase({ text }: World, owner: Owner, key: string): Denial {
  return owner === WORLD || text.isBuiltIn(key) ? undefined : "denied: a builder may use only the built-in keys";
}

/** Whether something may be made in, or moved into, this holder. */
export function denyPlacing(by: Agent, idOrPath: ActorId | Path, holder: ActorId): Denial {
  const owner = by.world.ownerOf(by.id);
  if (owner === WORLD) return undefined;
  const denial =
    denyControl(by.world, owner, idOrPath) ?? (isPlayer(holder) ? undefined : denyControl(by.world, owner, holder));
  const carrier = by.world.places.carrierOf(holder);
  if (denial !== undefined || carrier) return denial ?? (carrier && denyEngaging(by, carrier));
  return isStray(by.world, holder) ? "denied: that is lying outside your rooms" : undefined;
}

export function denyMoving(by: Agent, id: ActorId, to: ActorId): Denial {
  const { world } = by;
  const owner = world.ownerOf(by.id);
  if (owner === WORLD) return undefined;
  if (!isPlayer(id)) return denyPlacing(by, id, to) ?? denyCarryingOff(world, owner, id);
  const inReach = id === playerId(owner) || world.ownerOf(world.places.roomOf(id) ?? "") === owner;
  return inReach ? denyExit(world, owner, to) : "denied: that player is not in one of your rooms";
}

function denyCarryingOff(world: World, owner: Owner, id: ActorId): Denial {
  const holdsForeign = world.places.everythingIn(id).some((inner) => !governs(world, owner, inner.id));
  return holdsForeign ? "denied: it holds something that is not yours" : undefined;
}

export function denyDestroying(world: World, owner: Owner, id: ActorId): Denial {
  if (!["npc", "item"].includes(scriptKind(id))) return "only NPCs and items can be destroyed";
  return denyControl(world, owner, id);
}

export function denyDeal(by: Agent, player: ActorId, { gold, goods, set }: Deal): Denial {
  const { world } = by;
  const owner = world.ownerOf(by.id);
  if (owner === WORLD) return undefined;
  if (gold !== 0 && !isArea(owner)) return "denied: a builder's script cannot touch gold";
  if (gold < 0 && !recentUse(world, owner, player)) return "denied: that player has not just used your things";
  if (set.some(([key]) => world.areas.ownerOfField(key) !== owner)) return "denied: that field is not yours";
  for (const item of goods) {
    const denial =
      "id" in item
        ? (denyControl(world, owner, item.id) ?? denyCarryingOff(world, owner, item.id))
        : denyControl(world, owner, item.path);
    if (denial) return denial;
  }
  return gold !== 0 || goods.some(({ count }) => count > 0) ? denyEngaging(by, player) : denyAddressing(by, player);
}

export function denySwap(by: Agent, { payer, payee }: Swap): Denial {
  const owner = by.world.ownerOf(by.id);
  if (owner === WORLD) return undefined;
  for (const [{ id, gold, items }, other] of [
    [payer, payee],
    [payee, payer],
  ] as const) {
    if (gold > 0 || by.world.places.carrierOf(id))
      return "denied: a builder's script cannot swap gold, or with players";
    const denials = [
      denyControl(by.world, owner, id),
      ...[...new Set(items)].map((item) => denyMoving(by, item, other.id)),
    ];
    const denial = denials.find((reason) => reason !== undefined);
    if (denial) return denial;
  }
  return undefined;
}

export function denyWriting(world: World, owner: Owner, id: ActorId, tier: Tier, key: string): Denial {
  if (tier !== "field") return governs(world, owner, id) || isPlayer(id) ? undefined : denyControl(world, owner, id);
  if (key === "gold" && world.ownerOf(id) !== WORLD) return "denied: a builder's object cannot hold gold";
  if (isArea(owner) && isPlayer(id)) {
    const isOwn = world.areas.ownerOfField(key) === owner;
    return isOwn
      ? undefined
      : `denied: ${owner} can write only those fields of a player that begin with "${owner.slice(1)}."`;
  }
  if (isArea(owner) && WORLD_ONLY_FIELDS.has(key)) return `denied: in an area, only set_fields gives a ${key}`;
  return governs(world, owner, id) ? undefined : `denied: a builder's script cannot write the fields of ${id}`;
}

/** On what is not its own, a builder sees only the cache and attribute keys that it wrote. */
export function keyspaceOf(world: World, owner: Owner, id: ActorId): string {
  return governs(world, owner, id) ? "" : world.areas.storedAs(owner);
}

export function isHiddenField(world: World, id: ActorId | Path, key: string): boolean {
  return WORLD_ONLY_FIELDS.has(key) && world.ownerOf(id) !== WORLD;
}

/** An area's own scripts read these as they were declared. Others read only what its budget has paid for. */
export function mayDeclareField(world: World, id: ActorId | Path, key: string): boolean {
  return !isHiddenField(world, id, key) || isArea(world.ownerOf(id));
}

export function denyCalling(world: World, caller: ActorId, callee: ActorId, name: string, isPublic: boolean): Denial {
  if (isPublic || world.ownerOf(caller) === world.ownerOf(callee)) return undefined;
  return `denied: the export ${name} of ${callee} is not public`;
}

/** A builder's text reaches others' scripts only in its own rooms. */
export function denySpeakingTo({ world, id }: Agent, listener: ActorId): Denial {
  const owner = world.ownerOf(id);
  return governs(world, owner, listener)
    ? undefined
    : denyControl(world, owner, world.places.roomOf(listener) ?? listener);
}

export function denyGrant(granter: Account, subject: Account, role: Role): Denial {
  if (granter.role === "admin" || !(hasRole(subject.role, "wizard") || hasRole(role, "wizard"))) return undefined;
  return "denied: only an admin can make or unmake wizards and admins";
}

export function denyManagingAreas({ role }: Account): Denial {
  return role === "admin" ? undefined : "denied: only an admin can grant or change an area";
}

export function denySpending(owner: Owner): Denial {
  return owner === WORLD ? undefined : "denied: only the world's scripts can charge a budget";
}

/** A field set's rooms and scenario are its owner's, so that an instance has one authority throughout. */
export function denyFieldSetPart(world: World, owner: Owner, path: Path): Denial {
  return world.ownerOf(path) === owner ? undefined : `denied: ${path} has another owner than this field set`;
}

/** Whatever moves a player, these hold. Those who may edit a room can go and look at it. */
export function denyEntry(world: World, player: ActorId, room: ActorId): Denial {
  const { accounts, index, instances, places, scenario, settings } = world;
  if (!instances.admits(player, room)) return world.text.phrase("instance-private");
  if (room === settings.start) return undefined;
  const waiting = scenario.holdsPlayers && places.get(player)?.parent === settings.start;
  if (!waiting && !index.isTemplate(room)) return undefined;
  const account = accounts.of(player);
  if (account && hasRole(account.role, "builder") && governs(world, ownerFor(world, account, room), room))
    return undefined;
  return world.text.phrase(waiting ? "scenario-waiting" : "instance-no-way-in");
}

/** Clients act on some packages, such as by installing what one names. */
export function denyGmcp(owner: Owner, name: string): Denial {
  return owner === WORLD || name.startsWith("Home.") ? undefined : "denied: a builder's GMCP names begin with Home.";
}

export function denyWeb(owner: Owner): Denial {
  return owner === WORLD ? undefined : "denied: only the world's objects may use requests and secrets";
}

/** A builder reads in the ledger only what their own scripts did, and what became of their own things. */
export function mayReadEntry(world: World, owner: Owner, [what, , , script]: Entry): boolean {
  const isTheirs = (named: string): boolean => governs(world, owner, named.replace(/:\d+$/, ""));
  return owner === WORLD || isTheirs(script) || (typeof what === "string" && isTheirs(what));
}

export function denyModerating(moderator: Account, subject: Account): Denial {
  if (moderator.name === subject.name) return "you cannot do that to yourself";
  if (moderator.role === "admin" || !hasRole(subject.role, "wizard")) return undefined;
  return "denied: only an admin can do that to a wizard or an admin";
}

// The rule for a builder's things outside that builder's rooms: they do only what a player asks of them.

/** Whether it is a builder's, and is not in one of that builder's rooms. */
export function isAway({ places, ownerOf }: World, id: ActorId): boolean {
  const owner = ownerOf(id);
  return owner !== WORLD && ownerOf(places.roomOf(id) ?? "") !== owner;
}

/** Whether it is away and nobody carries it. It does not stay so for long. */
export function isStray(world: World, id: ActorId): boolean {
  return isAway(world, id) && Boolean(world.places.get(id)?.parent) && !world.places.carrierOf(id);
}

/** Whether it is in a room of /std. Nobody walks there: they hold what players have banked, mailed or put up for sale. */
export function isStored({ places }: World, id: ActorId): boolean {
  return isStd(places.roomOf(id) ?? "");
}

/** Whether this owner's scripts have a free hand with the player, and need no mark on what they show. */
export function isHostOf({ places, ownerOf }: World, owner: Owner, player: ActorId): boolean {
  if (owner === WORLD || player === playerId(owner)) return true;
  return places.online.has(player) && ownerOf(places.lastRoomOf(player) ?? "") === owner;
}

/** The player's latest use of this builder's things, if this task comes from such a use and it was not long ago. */
function useBehind({ world, id, cause }: Agent, player: ActorId): Use | undefined {
  const owner = world.ownerOf(id);
  return cause.player === player && cause.using === owner ? recentUse(world, owner, player) : undefined;
}

function recentUse({ logins, clock }: World, owner: Owner, player: ActorId): Use | undefined {
  const use = logins.get(player)?.use;
  return use?.owner === owner && clock.now() - use.time <= USE_MS ? use : undefined;
}

/** A builder speaks to players who are in its rooms, carry the speaker, or have just used one of its things. */
export function denyAddressing(by: Agent, player: ActorId): Denial {
  const { world, id } = by;
  if (isHostOf(world, world.ownerOf(id), player) || useBehind(by, player) || world.places.carrierOf(id) === player)
    return undefined;
  return "denied: that player is neither in your rooms nor using your things";
}

/** The players in the game whom it may address. */
export function playersInReach(by: Agent): ActorId[] {
  return [...by.world.places.online].filter((id) => denyAddressing(by, id) === undefined);
}

/** To ask, give or keep busy takes more: the player must have done nothing else since using the thing. */
export function denyEngaging(by: Agent, player: ActorId): Denial {
  if (isHostOf(by.world, by.world.ownerOf(by.id), player) || useBehind(by, player)?.ongoing) return undefined;
  return "denied: that player is neither in your rooms nor using your things just now";
}

export function denyHearing(world: World, listener: ActorId): Denial {
  return isAway(world, listener) ? "denied: a builder's thing hears only in that builder's rooms" : undefined;
}

/** Once a thing has left home, what `add_object` makes in it would be an untold gift, or another stray. */
export function denyRestocking(world: World, holder: ActorId): Denial {
  const isWelcome = !isAway(world, holder) || world.places.carrierOf(holder) === playerId(world.ownerOf(holder));
  return isWelcome ? undefined : "denied: nothing is restocked outside your rooms";
}

/** Whether it comes after players and the world's things when a name fits both. */
export function yieldsName({ id, parent, area }: Pick<Place, "id" | "parent" | "area">): boolean {
  const owner = ownerOfPlace({ id, area });
  return owner !== WORLD && !(parent && isRoom(parent) && (area ? isIn(area, parent) : homeOwnerOf(parent) === owner));
}

/** The builder, if there is one, of whose things the holder's carrier would then have too many. */
export function overloadedBy(
  { places, limits, ownerOf }: World,
  holder: ActorId,
  more: readonly string[],
  leaving?: ReadonlySet<ActorId>,
): Owner | undefined {
  const owners = more.map(ownerOf).filter((owner) => owner !== WORLD);
  const carrier = owners.length > 0 ? places.carrierOf(holder) : undefined;
  if (!carrier) return undefined;
  const staying = places.everythingIn(carrier).filter(({ id }) => !leaving?.has(id));
  const after = [...staying.map(({ id }) => ownerOf(id)), ...owners];
  return [...new Set(owners)].find(
    (owner) => carrier !== playerId(owner) && after.filter((other) => other === owner).length > limits.builder_carried,
  );
}

// These hold in a builder's own rooms too.

/** Whether the holder's lid and its `can_remove` have a say over this thing. */
export function mayWithhold(world: World, holder: ActorId, id: ActorId): boolean {
  return governs(world, world.ownerOf(holder), id);
}

/** The other player, if any, who left this or what it is in with a builder. It is not for this one to take, fill or use. */
export function otherOwnerOf({ places }: World, id: ActorId, player: ActorId): ActorId | undefined {
  return places
    .outwards(id)
    .map((outer) => places.get(outer)?.leftBy)
    .find((owner) => owner !== undefined && owner !== player);
}

/** Whether a line that begins with this word is a command, and never the answer to a builder's question. */
export function isNeverAnswer(text: World["text"], word: string): boolean {
  return ["quit", "recall", "password"].some((name) => text.isWord(`words-command-${name}`, word));
}
