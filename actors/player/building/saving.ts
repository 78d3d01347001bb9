// Saves a script from inside the game, and says how it went.

import { Refusal } from "../../../src/protocol/errors.ts";
import type { Path } from "../../../src/protocol/ids.ts";
import { plain } from "../../../src/text/markup.ts";
import { denyEdit } from "../../../src/world/authority.ts";
import { looseEnds } from "../../../src/world/loose-ends.ts";
import type { Doing } from "../doing.ts";
import { authorityOf } from "./paths.ts";

/** Throws a Refusal that says why it was not saved. */
export async function saveScript(doing: Doing, path: Path, text: string): Promise<void> {
  const { world } = doing;
  const denial = denyEdit(authorityOf(doing), path);
  if (denial) throw new Refusal(denial);
  const result = await world.library.save({ path, text, author: doing.name });
  if (result.status !== "saved")
    throw new Refusal(result.status === "refused" ? result.message : "someone else has changed it");
  const warnings = [
    ...looseEnds(world, path),
    ...result.broke.map((fault) => `it breaks ${fault.path}: ${fault.message}`),
  ];
  doing.tell(
    [`Saved ${path} version ${result.version}`, ...warnings.map((warning) => `Warning: ${plain(warning)}`)].join("\n"),
  );
}
