// Nodes that put rooms at landmarks.

import type { Path } from "../../protocol/ids.ts";
import { entriesIn, pieceAt } from "../files.ts";
import type { Json } from "../json.ts";
import type { NodeType, Walk } from "../node.ts";
import type { ScenarioTask } from "../tasks.ts";

interface Entry {
  readonly path: Path;
  /** The number before the `.` or `+`, if there is one. */
  readonly number: number | undefined;
  readonly keep: boolean;
  readonly name: string;
}

function insertion(walk: Walk, json: Json, path: Path, landmark: string, keep: boolean): ScenarioTask {
  const piece = pieceAt(walk.files, path);
  if (!piece) throw json.fault(`${path} is neither a room nor a folder with an entry.lua`);
  return { does: "insert", ...piece, landmark, keep, where: json.where };
}

function entriesOf(walk: Walk, json: Json, folder: Path): Entry[] {
  const names = entriesIn(walk.files, folder);
  if (names.length === 0) throw json.fault(`there are no rooms in the folder ${folder}`);
  return names.map((file) => {
    const [, digits, mark, name = file] = /^(\d+)([.+])(.+)$/.exec(file) ?? [];
    return {
      path: `${folder}/${file}`,
      number: digits === undefined ? undefined : Number(digits),
      keep: mark === "+",
      name,
    };
  });
}

export const mapInsert: NodeType = {
  type: "map_insert",
  only: "tasks",
  keys: ["path", "landmark", "keep"],
  build({ json, needed, optional }) {
    const path = needed("path").path();
    const landmark = needed("landmark").string();
    const keep = optional("keep")?.boolean() ?? false;
    return (walk) => walk.add(insertion(walk, json, path, landmark, keep));
  },
};

export const mapVariations: NodeType = {
  type: "map_variations",
  only: "tasks",
  keys: ["path", "landmark"],
  build({ json, needed }) {
    const folder = needed("path").path();
    const landmark = needed("landmark").string();
    return (walk) => {
      const options = entriesOf(walk, json, folder).map((entry) => ({ ...entry, weight: entry.number ?? 1 }));
      const unused = options.filter(
        ({ path, weight }) => weight > 0 && !walk.hasInserted(pieceAt(walk.files, path)?.entry),
      );
      for (const { path, keep } of walk.draw(json, unused.length > 0 ? unused : options, 1))
        walk.add(insertion(walk, json, path, landmark, keep));
    };
  },
};

export const mapSprinkle: NodeType = {
  type: "map_sprinkle",
  only: "tasks",
  keys: ["path"],
  build({ json, needed }) {
    const folder = needed("path").path();
    return (walk) => {
      for (const { path, number, keep, name } of entriesOf(walk, json, folder)) {
        if (number === undefined || number > 100) {
          throw json.fault(`${path} should be named like 35.landmark: a percent chance, a full stop and a landmark`);
        }
        if (walk.happens(json, path, number / 100)) walk.add(insertion(walk, json, path, name, keep));
      }
    };
  },
};
