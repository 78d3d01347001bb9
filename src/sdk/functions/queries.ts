// Lists of things and players, awake or not.

import { overLimit, Refusal } from "../../protocol/errors.ts";
import { type ActorId, type Path, scriptKind, WORLD } from "../../protocol/ids.ts";
import { isHandle, list } from "../../protocol/values.ts";
import { demand, denyAddressing, governs, playersInReach } from "../../world/authority.ts";
import { type IdPage, pageOf, pageOfFewInstances, pageOfInstances, pageOfPlayers } from "../../world/census.ts";
import { define, type SdkFunction } from "../define.ts";
import * as p from "../params.ts";
import type { Results, Task } from "../scope.ts";
import { defineQuery } from "../waits.ts";
import { handleOf } from "./places.ts";

const DEFAULT_LIMIT = 100;

const PAGING = `A page has at most \`limit\` (${DEFAULT_LIMIT} unless given); for the next, give its last as \`after\`.`;
const WITHIN_REACH = "Only players in their rooms or using their things.";

const cursor = p.data("Handle|string", "the last handle of the page before, or its id", (value) => {
  if (isHandle(value)) return value.handle;
  return typeof value === "string" && /^(\/|player:)\P{Cc}{1,500}$/u.test(value) ? value : undefined;
});

const page = p.options({ after: cursor, limit: p.integer });

function checkPage({ world: { limits } }: Task, asked: Partial<IdPage>): IdPage {
  const { after, limit = Math.min(DEFAULT_LIMIT, limits.page_handles) } = asked;
  if (limit < 1) throw p.wrong("limit", "1 or more", String(limit));
  if (limit > limits.page_handles) throw overLimit("too long a page", "page_handles", limits.page_handles);
  return { after, limit };
}

function handles(ids: readonly ActorId[]): Results {
  return [list(ids.map(handleOf))];
}

const findingAll = defineQuery("find_all", async ({ world, id }, path: Path, wanted: IdPage) => {
  const owner = world.ownerOf(id);
  if (owner === WORLD) return handles(await pageOfInstances(world, path, wanted));
  return handles(governs(world, owner, path) ? pageOfFewInstances(world, path, wanted) : []);
});

const listingPlayers = defineQuery("all_players", async (by, wanted: IdPage) => {
  if (by.world.ownerOf(by.id) === WORLD) return handles(await pageOfPlayers(by.world, wanted));
  return handles(pageOf(playersInReach(by), wanted));
});

const listingParty = defineQuery("party_of", ({ world }, player: ActorId) => handles(world.parties.of(player)));

export const FIND_ALL: SdkFunction = define({
  name: "find_all",
  kind: "waits",
  params: { path: p.path, page },
  returns: "Handle[]",
  help: `Every object made from exactly that script, asleep or not, in order of id. ${PAGING}`,
  builders: "Only their own things.",
  run(task, { path, page }) {
    const wanted = checkPage(task, page);
    if (["lib", "plugin", "data"].includes(scriptKind(path)))
      throw new Refusal(`${path} is not a room, an NPC, an item or a field set`);
    return task.wait("find_all", findingAll(path, wanted));
  },
});

export const PLAYER_QUERIES: readonly SdkFunction[] = [
  define({
    name: "all_players",
    kind: "waits",
    params: { page },
    returns: "Handle[]",
    help: `Everyone who has ever entered the game, logged in or not, by name. ${PAGING}`,
    builders: WITHIN_REACH,
    run: (task, { page }) => task.wait("all_players", listingPlayers(checkPage(task, page))),
  }),
  define({
    name: "party_of",
    kind: "waits",
    params: { player: p.player },
    returns: "Handle[]",
    help: "The members of the player's party, leader first. A lone player is a party of one.",
    builders: WITHIN_REACH,
    run(task, { player }) {
      demand(denyAddressing(task, player));
      return task.wait("party_of", listingParty(player));
    },
  }),
];
