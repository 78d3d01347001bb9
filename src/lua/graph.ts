// Turns a graph of objects, with its cycles and sharing, into a flat list and back. It knows nothing of Lua.

/** An object is its place in the list, in a list of one. -0, which msgpack would lose, is an empty list. */
type Cell = undefined | null | boolean | number | string | readonly number[];

/** `[kind, ...contents]`. A kind that is a number is a place in the list of shapes. */
export type GraphNode = readonly [kind: string | number, ...contents: unknown[]];

/** One class. Its instances are made by their own constructor, so that V8 sees no new layout in hot code. */
export interface Shape {
  readonly matches: (value: object) => boolean;
  readonly fields: readonly string[];
  readonly make: () => object;
}

export interface Flattening {
  readonly shapes: readonly Shape[];
  /** Describes an object that is not to be opened. */
  leaf(value: object): GraphNode | undefined;
}

export interface Rebuilding {
  readonly shapes: readonly Shape[];
  leaf(node: GraphNode): object;
}

export function flatten(root: object, { shapes, leaf }: Flattening): GraphNode[] {
  const places = new Map<object, number>([[root, 0]]);
  const cell = (value: unknown): Cell => {
    if (Object.is(value, -0)) return [];
    if (typeof value === "bigint" || typeof value === "symbol") throw new Error(`it holds a ${typeof value}`);
    if (!isObject(value)) return value as Cell;
    const place = places.get(value) ?? places.size;
    places.set(value, place);
    return [place];
  };
  const node = (kind: string | number, values: readonly unknown[]): GraphNode => [kind, Array.from(values, cell)];
  const open = (value: object): GraphNode => {
    const kind = shapes.findIndex((shape) => shape.matches(value));
    const fields = shapes[kind]?.fields.map((field) => Reflect.get(value, field));
    if (fields) return node(kind, fields);
    if (value instanceof Uint8Array) return ["bytes", value];
    if (Array.isArray(value)) return node("array", value);
    if (value instanceof Map) return node("map", [...value].flat());
    if (value instanceof Set) return node("set", [...value]);
    if (value instanceof WeakMap || value instanceof WeakSet) return ["weak"];
    if (Object.getPrototypeOf(value) === Object.prototype) return node("object", Object.entries(value).flat());
    throw new Error(`it holds ${typeof value === "function" ? `the function ${value.name}` : value.constructor?.name}`);
  };
  const nodes: GraphNode[] = [];
  // A Map's iterator also visits what is added on the way.
  for (const value of places.keys()) nodes.push(leaf(value) ?? open(value));
  const reached = [...places.keys()];
  // Weak collections keep the keys that were reached some other way. Their values are never objects.
  reached.forEach((weak, place) => {
    if (!(weak instanceof WeakMap || weak instanceof WeakSet)) return;
    const keys = reached.filter((key) => weak.has(key));
    if (weak instanceof WeakSet) nodes[place] = node("weak set", keys);
    else
      nodes[place] = node(
        "weak map",
        keys.flatMap((key) => [key, weak.get(key)]),
      );
  });
  return nodes;
}

const CONTAINERS = new Map<string | number, () => object>([
  ["array", () => []],
  ["map", () => new Map()],
  ["set", () => new Set()],
  ["weak map", () => new WeakMap()],
  ["weak set", () => new WeakSet()],
  ["object", () => ({})],
]);

/** Gives every object, the root first. */
export function rebuild(nodes: readonly GraphNode[], { shapes, leaf }: Rebuilding): object[] {
  const maker = (kind: string | number) => (typeof kind === "number" ? shapes[kind]?.make : CONTAINERS.get(kind));
  const objects = nodes.map(
    (node) => maker(node[0])?.() ?? (node[0] === "bytes" ? new Uint8Array(node[1] as Uint8Array) : leaf(node)),
  );
  const resolved = (cell: Cell): unknown => (isObject(cell) ? (cell[0] === undefined ? -0 : objects[cell[0]]) : cell);
  objects.forEach((target, place) => {
    const [kind = "", cells] = nodes[place] ?? [];
    if (!maker(kind)) return;
    const values = (cells as Cell[]).map(resolved);
    if (typeof kind === "number")
      shapes[kind]?.fields.forEach((field, i) => void Reflect.set(target, field, values[i]));
    else fill(target, values);
  });
  return objects;
}

function fill(target: object, values: readonly unknown[]): void {
  if (Array.isArray(target)) for (const value of values) target.push(value);
  else if (target instanceof Set || target instanceof WeakSet) for (const value of values) target.add(value as object);
  else {
    for (let i = 0; i < values.length; i += 2) {
      if (target instanceof Map || target instanceof WeakMap) target.set(values[i] as object, values[i + 1]);
      else Reflect.set(target, String(values[i]), values[i + 1]);
    }
  }
}

function isObject(value: unknown): value is object {
  return (typeof value === "object" && value !== null) || typeof value === "function";
}
