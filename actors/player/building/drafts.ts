// Text that someone typed and has not managed to save. It outlasts the connection and the server.

import type { Path } from "../../../src/protocol/ids.ts";
import type { Player } from "../player.ts";

export interface Draft {
  readonly path: Path;
  readonly text: string;
}

function keyOf({ id }: Player, path: Path): string {
  return `${id} ${path}`;
}

export function keepDraft(player: Player, draft: Draft): void {
  player.world.journal.put("drafts", keyOf(player, draft.path), draft);
}

export function dropDraft(player: Player, path: Path): void {
  player.world.journal.delete("drafts", keyOf(player, path));
}
