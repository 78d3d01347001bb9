// Nodes that make things and run scripts.

import { scriptKind } from "../../protocol/ids.ts";
import type { NodeType } from "../node.ts";

export const spawn: NodeType = {
  type: "spawn",
  only: "tasks",
  keys: ["path", "landmark"],
  build({ json, needed }) {
    const path = needed("path").path();
    const landmark = needed("landmark").string();
    if (!["npc", "item"].includes(scriptKind(path)))
      throw needed("path").fault(`${path} is not in an npcs or items folder`);
    return (walk) => walk.add({ does: "spawn", path, landmark, where: json.where });
  },
};

export const call: NodeType = {
  type: "call",
  only: "tasks",
  keys: ["target", "function"],
  build({ json, needed }) {
    const target = needed("target").path();
    const name = needed("function").string();
    return (walk) => walk.add({ does: "call", target, name, where: json.where });
  },
};
