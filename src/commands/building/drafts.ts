// Text that someone typed and has not managed to save. It outlasts the connection and the server.

import { hasRole } from "../../protocol/accounts.ts";
import { Refusal } from "../../protocol/errors.ts";
import type { Path } from "../../protocol/ids.ts";
import type { Moves } from "../../protocol/renaming.ts";
import type { Unsaved } from "../../protocol/workshop.ts";
import type { World } from "../../world/world.ts";
import type { Command } from "../command.ts";
import type { CommandContext, Typist } from "../context.ts";

export interface Draft extends Unsaved {
  readonly path: Path;
  /** Which of a client's windows it belongs to. Each has a draft of its own, so that none overwrites another's. */
  readonly tab?: string | undefined;
}

export const MOST_DRAFTS = 50;

/** No path holds a space. */
function keyOf({ id }: Typist, path: Path, tab?: string): string {
  return tab === undefined ? `${id} ${path}` : `${id} ${path} ${tab}`;
}

export function keepDraft(player: Typist, { path, text, basedOn, origin = basedOn, tab }: Draft): void {
  const record: Draft = { path, text, basedOn, ...(origin < basedOn && { origin }), ...(tab !== undefined && { tab }) };
  player.world.journal.put("drafts", keyOf(player, path, tab), record);
}

export function dropDraft(player: Typist, path: Path, tab?: string): void {
  player.world.journal.delete("drafts", keyOf(player, path, tab));
}

export function draftOf(player: Typist, path: Path, tab?: string): Promise<Draft | undefined> {
  return player.world.journal.get<Draft>("drafts", keyOf(player, path, tab));
}

/** This editor's draft of the script. If it has none, one that another editor left becomes its own. */
export async function takeDraft(player: Typist, path: Path, tab?: string): Promise<Draft | undefined> {
  const own = await draftOf(player, path, tab);
  if (own) return own;
  const left = (await draftsUnder(player, path)).find((draft) => draft.path === path);
  if (!left) return undefined;
  dropDraft(player, path, left.tab);
  keepDraft(player, { ...left, tab });
  return { ...left, tab };
}

async function draftsUnder(player: Typist, prefix: string): Promise<Draft[]> {
  return (await player.world.journal.scan<Draft>("drafts", keyOf(player, prefix))).map(([, draft]) => draft);
}

/** A path comes once for each draft of it. */
export async function draftPaths(player: Typist): Promise<Path[]> {
  return (await draftsUnder(player, "")).map(({ path }) => path);
}

/** Throws a Refusal if one more draft would be too many. */
export async function checkRoomForDraft(player: Typist, path: Path, tab?: string): Promise<void> {
  if ((await draftOf(player, path, tab)) || (await draftPaths(player)).length < MOST_DRAFTS) return;
  throw new Refusal(`You have ${MOST_DRAFTS} unsaved drafts. Type drafts, and save or discard some.`);
}

/** Gives the step that takes everyone's drafts of these scripts along with them, once they have moved. */
export async function readDraftsToMove({ journal, library }: World, moves: Moves): Promise<() => void> {
  const since = library.moves.latest;
  const found: [key: string, draft: Draft][] = [];
  for (let after: string | undefined, isOver = false; !isOver; ) {
    const page = await journal.scan<Draft>("drafts", "", { after, limit: MOST_DRAFTS });
    found.push(...page.filter(([, { path }]) => moves.has(path)));
    after = page.at(-1)?.[0];
    isOver = page.length < MOST_DRAFTS;
  }
  return () => {
    for (const [key, draft] of found) {
      const { path, shift } = library.moves.trace(draft.path, since);
      const [basedOn, origin] = [draft.basedOn + shift, (draft.origin ?? draft.basedOn) + shift];
      journal.delete("drafts", key);
      journal.put("drafts", key.replace(` ${draft.path}`, ` ${path}`), { ...draft, path, basedOn, origin });
    }
  };
}

/** Gives whether there were any. */
export async function offerDrafts(context: CommandContext): Promise<boolean> {
  const paths = hasRole(context.player.account.role, "builder") ? await draftPaths(context.player) : [];
  for (const path of new Set(paths)) context.tell(`You have an unsaved draft. To go on with it, type: edit ${path}`);
  return paths.length > 0;
}

export const drafts: Command = {
  name: "drafts",
  usage: "drafts",
  help: "Lists the scripts that you have changed and not saved.",
  group: "Building",
  role: "builder",
  async run(context): Promise<void> {
    if (!(await offerDrafts(context))) context.tell("You have no unsaved drafts.");
  },
};
