// Nodes that hold other nodes, and the one that sets values.

import type { NodeType } from "../node.ts";

export const def: NodeType = {
  type: "def",
  only: "values",
  keys: ["values"],
  build({ needed }) {
    const values = [...needed("values").entries()].map(([key, value]) => [key, value.scalar()] as const);
    return (walk) => {
      for (const [key, value] of values) walk.set(key, value);
    };
  },
};

export const branch: NodeType = {
  type: "branch",
  keys: ["nodes"],
  build({ needed, nodes }) {
    const children = nodes(needed("nodes"), false);
    return (walk) => {
      for (const child of children) walk.visit(child);
    };
  },
};

export const include: NodeType = {
  type: "include",
  keys: ["file"],
  build({ needed }) {
    const file = needed("file");
    const path = file.path();
    return (walk) => walk.include(path.endsWith(".json") ? path : `${path}.json`, file);
  },
};

export const pick: NodeType = {
  type: "pick",
  keys: ["choices", "amount"],
  build({ json, needed, optional, nodes }) {
    const choices = nodes(needed("choices"), true);
    const fits = (n: number): boolean => Number.isInteger(n) && n >= 0 && n <= choices.length;
    const amount =
      optional("amount")?.number(`a whole number from 0 to ${choices.length}, the number of choices`, fits) ?? 1;
    return (walk) => {
      const open = choices.filter((choice) => walk.admits(choice));
      for (const choice of walk.draw(json, open, amount)) walk.visit(choice);
    };
  },
};
