// What shared code needs to know of scripts that others name to it.

import { type Path, pathOf } from "../../protocol/ids.ts";
import { list, tableOf } from "../../protocol/values.ts";
import { demand, denyReading } from "../../world/authority.ts";
import { define, type SdkFunction } from "../define.ts";
import * as p from "../params.ts";
import { defineQuery } from "../waits.ts";

const inspecting = defineQuery("blueprint", ({ world }, path: Path) => {
  const found = world.blueprint(path);
  if (!found) return [null];
  const { name, short, keywords } = found.card;
  const fields = tableOf(found.declared.fields);
  return [tableOf(Object.entries({ name, short, keywords: list(keywords), fields }))];
});

export const SCRIPTS: readonly SdkFunction[] = [
  define({
    name: "full_path",
    kind: "reads",
    params: { path: p.name },
    returns: "string",
    help: "The absolute form of a path, read as this object's own script would mean it. For libraries that are handed paths.",
    run({ id, world }, { path }) {
      const full = world.library.moves.resolve(path, pathOf(id));
      if (!full) throw p.wrong("path", "a script's path", p.kindOf(path));
      return [full];
    },
  }),
  define({
    name: "needs_edition",
    kind: "reads",
    params: { edition: p.integer, paths: p.paths },
    help: "Raises an error that names the first of these scripts that is of an earlier edition. A script gives its edition in a comment line such as `-- Edition 2`, and without one is edition 1. An empty file passes.",
    builders: "Only their own scripts and `/std`.",
    run({ program }, { edition, paths }): void {
      for (const path of paths) program.needEdition(path, edition);
    },
  }),
  define({
    name: "path_by_number",
    kind: "reads",
    params: { kind: p.oneOf("room", "npc", "item"), number: p.integer },
    returns: "string?",
    help: "The path of the script of that kind whose field `number` this is, or nil.",
    run: ({ world }, { kind, number }) => [world.library.byNumber(kind, number) ?? null],
  }),
  define({
    name: "blueprint",
    kind: "waits",
    params: { path: p.path },
    returns: "{ name: string, short: string, keywords: string[], fields: table<string, any> }?",
    help: "What a thing made from that script would start as, without making one. Nil if there is no script that loads.",
    builders: "Only their own scripts and `/std`.",
    run(task, { path }) {
      demand(denyReading(task.world, task.world.ownerOf(task.id), path));
      return task.wait("blueprint", inspecting(path));
    },
  }),
];
