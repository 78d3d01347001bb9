// What a player and their session know of each other, which goes with the player to another node.

import { isWatchingScripts, watchScripts } from "../../src/commands/building/watching.ts";
import type { SavedLink } from "../../src/protocol/saved-player.ts";
import type { Host } from "./host.ts";
import type { Screens } from "./screens.ts";
import type { Sight } from "./sight/sight.ts";
import type { Status } from "./status.ts";

export interface Linked extends Host {
  readonly screens: Screens;
  readonly sight: Pick<Sight, "save" | "resume">;
  readonly status: Status;
  lastLine: string | undefined;
  hasEditor: boolean;
  textOnly: boolean;
  followsLog: boolean;
}

/** Undefined if they have no session. */
export function saveLink(player: Linked): SavedLink | undefined {
  const { presence, lastLine, hasEditor, textOnly, followsLog, screens, status, sight } = player;
  if (!presence.session) return undefined;
  return {
    ...{ session: presence.session, lastLine, hasEditor, textOnly, followsLog, prompt: screens.prompt },
    watchesScripts: isWatchingScripts(player),
    status: status.save(),
    sight: sight.save(),
  };
}

/** Call it once they have their session again. A node that was lost saved nothing of it. */
export function resumeLink(player: Linked, found: SavedLink | undefined): void {
  const saved = found?.session === player.presence.session ? found : undefined;
  if (saved) {
    const { lastLine, hasEditor, textOnly, followsLog } = saved;
    Object.assign(player, { lastLine, hasEditor, textOnly, followsLog });
    player.screens.prompt = saved.prompt;
    if (saved.watchesScripts) watchScripts(player);
  }
  player.status.resume(saved?.status);
  player.sight.resume(saved?.sight);
  if (!saved) player.screens.refreshPromptSoon();
}
