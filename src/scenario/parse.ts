// Builds nodes from JSON.

import type { Json } from "./json.ts";
import type { Condition, Node, Parts, Purpose } from "./node.ts";
import { NODE_TYPES } from "./nodes/index.ts";

const COMMON_KEYS = ["type", "name", "chance", "when"];

const FILE_FOR: Record<Purpose, string> = { values: "scenario.json", tasks: "setup.json" };

/** With no purpose, a node of any type is allowed. */
export function parseNodes(json: Json, purpose: Purpose | undefined, underPick = false): Node[] {
  return json.items().map((item) => parseNode(item, purpose, underPick));
}

function parseNode(json: Json, purpose: Purpose | undefined, underPick: boolean): Node {
  const entries = json.entries();
  const typeName = entries.get("type");
  const nodeType = NODE_TYPES.find(({ type }) => type === typeName?.string());
  if (!nodeType) {
    const problem = typeName ? `there is no node type "${typeName.string()}"` : "this node has no type";
    throw (typeName ?? json).fault(`${problem}; the types are ${NODE_TYPES.map(({ type }) => type).join(", ")}`);
  }
  const { type, only, keys } = nodeType;
  if (only && purpose && only !== purpose)
    throw json.fault(`a ${type} node belongs in ${FILE_FOR[only]}, not ${FILE_FOR[purpose]}`);
  const known = [...COMMON_KEYS, ...(underPick ? ["weight"] : []), ...keys];
  for (const [key, value] of entries) {
    if (key === "weight" && !underPick) throw value.fault("weight belongs only on the choices of a pick");
    if (!known.includes(key)) throw value.fault(`a ${type} node has no key "${key}"; its keys are ${known.join(", ")}`);
  }
  entries.get("name")?.string();
  const parts: Parts = {
    json,
    optional: (key) => entries.get(key),
    needed(key: string): Json {
      const value = entries.get(key);
      if (!value) throw json.fault(`a ${type} node needs "${key}"`);
      return value;
    },
    nodes: (children, picked) => parseNodes(children, purpose, picked),
  };
  return {
    json,
    chance: entries.get("chance")?.number("from 0 to 1 (0.5 is even odds)", (n) => n >= 0 && n <= 1) ?? 1,
    weight: entries.get("weight")?.number("0 or more", (n) => n >= 0) ?? 1,
    when: [...(entries.get("when")?.entries() ?? [])].map(([key, value]) => condition(key, value)),
    act: nodeType.build(parts),
  };
}

function condition(written: string, value: Json): Condition {
  const [, marks = "", key = ""] = /^([!$]*)(.*)$/s.exec(written) ?? [];
  return { key, value: value.scalar(), negated: marks.includes("!"), global: marks.includes("$"), where: value.where };
}

/** What a file is for, if its name says. */
export function purposeOf(file: string): Purpose | undefined {
  return (["values", "tasks"] as const).find((purpose) => file.endsWith(`/${FILE_FOR[purpose]}`));
}
