// The section `[moved]` of mummer.toml.

import { Refusal } from "../protocol/errors.ts";
import { type Path, resolvePath } from "../protocol/ids.ts";
import { isWithin, type Moves } from "../protocol/renaming.ts";

const EXAMPLE = 'a line [moved], then lines like "/town" = "/city"';

export function movedIn(file: string, section: unknown, settings: readonly string[]): Moves {
  if (typeof section !== "object" || section === null || Array.isArray(section))
    throw new Refusal(`${file}: moved must be a section: ${EXAMPLE}.`);
  const moves = new Map<Path, Path>();
  for (const [key, value] of Object.entries(section)) {
    // A line added to the end of the file lands here, whatever it was meant for.
    if (settings.includes(key)) throw new Refusal(`${file}: ${key} is a setting. Move it above the [moved] line.`);
    if (settings.includes(`limits.${key}`))
      throw new Refusal(`${file}: ${key} is a limit. Move it under a [limits] line.`);
    const [from, to] = [resolvePath(key, "/"), typeof value === "string" ? resolvePath(value, "/") : undefined];
    const entry = `${file}: ${JSON.stringify(key)} under [moved]`;
    if (!from || !to) throw new Refusal(`${entry} must be an old path and a new one, as in "/town" = "/city".`);
    if (isWithin(from, "/std") || isWithin(to, "/std"))
      throw new Refusal(`${entry}: nothing moves into or out of /std.`);
    moves.set(from, to);
  }
  return moves;
}
