import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Refusal } from "../../src/protocol/errors.ts";
import { resolveScenario } from "../../src/scenario/resolve.ts";
import { surveyScenario } from "../../src/scenario/survey.ts";
import { describeTask } from "../../src/scenario/tasks.ts";

/** Anything but a string is written as JSON. */
function filesOf(contents: Record<string, unknown>) {
  const texts = new Map(
    Object.entries(contents).map(([path, value]) => [
      path,
      typeof value === "string" ? value : JSON.stringify(value, null, 1),
    ]),
  );
  return {
    read: (path: string) => texts.get(path),
    under: (folder: string) => [...texts.keys()].filter((path) => path.startsWith(`${folder}/`)),
  };
}

function outcome(contents: Record<string, unknown>, given = {}) {
  const { values, tasks } = resolveScenario(filesOf(contents), "/a/s", { seed: 1, ...given });
  return { values: Object.fromEntries(values), tasks: tasks.map(describeTask) };
}

const def = (values: object, more = {}) => ({ type: "def", values, ...more });

const SEEDS = 4000;

/** How often each label comes up, over many seeds. */
function shares(contents: Record<string, unknown>, labels: (result: ReturnType<typeof outcome>) => unknown[]) {
  const counts: Record<string, number> = {};
  for (let seed = 0; seed < SEEDS; seed++) {
    for (const label of labels(outcome(contents, { seed })))
      counts[String(label)] = (counts[String(label)] ?? 0) + 1 / SEEDS;
  }
  return counts;
}

/** Four standard deviations. */
function expectShares(actual: Record<string, number>, expected: Record<string, number>) {
  expect(Object.keys(actual).sort()).toEqual(Object.keys(expected).sort());
  for (const [label, p] of Object.entries(expected)) {
    expect(Math.abs((actual[label] ?? 0) - p), label).toBeLessThanOrEqual(4 * Math.sqrt((p * (1 - p)) / SEEDS) + 1e-9);
  }
}

describe("over many seeds", () => {
  const choices = [
    def({ a: 1 }, { weight: 6 }),
    def({ b: 1 }, { weight: 3 }),
    def({ c: 1 }),
    def({ d: 1 }, { weight: 0 }),
  ];

  test("a pick follows its weights", () => {
    const seen = shares({ "/a/s/scenario.json": { type: "pick", choices } }, ({ values }) => Object.keys(values));
    expectShares(seen, { a: 0.6, b: 0.3, c: 0.1 });
  });

  test("a pick of two draws without replacement", () => {
    const seen = shares({ "/a/s/scenario.json": { type: "pick", amount: 2, choices } }, ({ values }) => [
      Object.keys(values).join(""),
    ]);
    expectShares(seen, { ab: 0.6 * (3 / 4) + 0.3 * (6 / 7), ac: 0.6 / 4 + 0.1 * (6 / 9), bc: 0.3 / 7 + 0.1 * (3 / 9) });
  });

  test("chances hold, and are independent", () => {
    const file = [def({ a: 1 }, { chance: 0.25 }), def({ b: 1 }, { chance: 0.5 }), def({ c: 1 }, { chance: 0 })];
    const seen = shares({ "/a/s/scenario.json": file }, ({ values }) => [Object.keys(values).join("")]);
    expectShares(seen, { "": 0.375, a: 0.125, b: 0.375, ab: 0.125 });
  });

  test("variations follow the weights in their names, and sprinkles their percentages", () => {
    const contents = {
      "/a/s/setup.json": [
        { type: "map_variations", path: "~/v", landmark: "x" },
        { type: "map_sprinkle", path: "~/p" },
      ],
      "/a/v/20.cell": "",
      "/a/v/4+hall/entry": "",
      "/a/v/4+hall/end": "",
      "/a/v/plain": "",
      "/a/v/npcs/rat": "",
      "/a/p/35.old_well": "",
    };
    expectShares(
      shares(contents, ({ tasks }) => tasks),
      {
        "insert /a/v/20.cell at x": 0.8,
        "insert /a/v/4+hall/entry at x, keeping what is there": 0.16,
        "insert /a/v/plain at x": 0.04,
        "insert /a/p/35.old_well at old_well": 0.35,
      },
    );
  });
});

test("when matches all its values, negates with ! and reads the world with $", () => {
  const file = [
    def({ size: 2, wet: true }),
    def({ both: true }, { when: { size: 2, wet: true } }),
    def({ one: true }, { when: { size: 2, wet: false } }),
    def({ negated: true }, { when: { "!size": 3 } }),
    def({ winter: true }, { when: { $season: "winter" } }),
    def({ other: true }, { when: { "!$season": "winter" } }),
    { type: "pick", choices: [def({ barred: true }, { when: { size: 9 }, weight: 1000 }), def({ picked: true })] },
  ];
  const { values } = outcome({ "/a/s/scenario.json": file }, { worldValues: new Map([["season", "winter"]]) });
  expect(Object.keys(values)).toEqual(["size", "wet", "both", "negated", "winter", "picked"]);
});

test("a pinned value holds, decides what depends on it, and leaves the rest as it was", () => {
  const either = (key: string) => ({ type: "pick", choices: [1, 2, 3].map((n) => def({ [key]: n })) });
  const contents = { "/a/s/scenario.json": [either("a"), { ...either("b"), when: { a: 9 } }, either("c")] };
  fc.assert(
    fc.property(fc.integer(), (seed) => {
      const free = outcome(contents, { seed });
      expect(outcome(contents, { seed })).toEqual(free);
      expect(free.values.b).toBeUndefined();
      const pinned = outcome(contents, { seed, pinned: new Map([["a", 9]]) });
      expect(pinned.values).toEqual({ a: 9, b: expect.any(Number), c: free.values.c });
    }),
  );
});

test("a byte-order mark, CRLF, comments and trailing commas change nothing", () => {
  const saved = '\uFEFF// the weather\r\n[\r\n  {"type": "def", "values": {"wet": true,},},\r\n]\r\n';
  expect(outcome({ "/a/s/scenario.json": saved }).values).toEqual({ wet: true });
});

test.each([
  ["scenario", '[\n{"type": "deff"}]', '/a/s/scenario.json:2: there is no node type "deff"'],
  ["scenario", '[\n\n{"values": {}}]', "/a/s/scenario.json:3: this node has no type"],
  ["scenario", '{"type": "def", "values": {},\n"chanse": 1}', '/a/s/scenario.json:2: a def node has no key "chanse"'],
  [
    "scenario",
    '{"type": "def", "values": {},\n"chance": 50}',
    ":2: chance should be from 0 to 1 (0.5 is even odds), not 50",
  ],
  [
    "scenario",
    '{"type": "def", "values": {}, "chance": "0.5"}',
    'chance should be from 0 to 1 (0.5 is even odds), not "0.5"',
  ],
  ["scenario", '{"type": "def", "values": {}, "weight": 2}', "weight belongs only on the choices of a pick"],
  ["scenario", '{"type": "def", "values": {"a": 1,\n"a": 2}}', ':2: "a" is given twice'],
  ["scenario", '{"type": "def", "values": {"a": [1]}}', "a should be a string, a number, true or false"],
  ["scenario", '{"type": "def"}', 'a def node needs "values"'],
  [
    "scenario",
    '{"type": "pick", "amount": 2, "choices": [{"type": "branch", "nodes": []}]}',
    "amount should be a whole number from 0 to 1",
  ],
  ["scenario", '{"type": "def",\n"values" {}}', ":2: this is not JSON: colon expected"],
  ["scenario", '{"weight": NaN}', ":1: this is not JSON: invalid symbol NaN"],
  [
    "scenario",
    '{“type”: "def"}',
    ":1: this is not JSON: invalid symbol (U+201C is a curly quote; type a straight one)",
  ],
  ["scenario", "", ":1: this is not JSON: value expected"],
  ["scenario", "[".repeat(100_000), "at most 2000 lists and objects"],
  [
    "scenario",
    '{"type": "spawn", "path": "npcs/a", "landmark": "x"}',
    "a spawn node belongs in setup.json, not scenario.json",
  ],
  ["setup", '{"type": "def", "values": {}}', "a def node belongs in scenario.json, not setup.json"],
  ["setup", '{"type": "include", "file": "sets.json"}', "/a/s/sets.json:1: a def node belongs in scenario.json"],
  [
    "setup",
    '{"type": "include", "file": "lost.json", "chance": 0}',
    "/a/s/setup.json:1: there is no file /a/s/lost.json",
  ],
  [
    "setup",
    '{"type": "include", "file": "loop"}',
    "/a/s/loop.json:2: the files include one another in a circle: /a/s/setup.json -> /a/s/loop.json -> /a/s/setup.json",
  ],
  [
    "setup",
    '{"type": "map_insert", "path": "~/none", "landmark": "x"}',
    "/a/none is neither a room nor a folder with an entry.lua",
  ],
  [
    "setup",
    '{"type": "map_variations", "path": "~/none", "landmark": "x"}',
    "there are no rooms in the folder /a/none",
  ],
  ["setup", '{"type": "map_sprinkle", "path": "~/p"}', "/a/p/well should be named like 35.landmark"],
  ["setup", '{"type": "spawn", "path": "~/p/well", "landmark": "x"}', "is not in an npcs or items folder"],
])("a bad %s.json gets the file and the line: %.40s", (name, text, message) => {
  const others = {
    "/a/s/sets.json": '{"type": "def", "values": {}}',
    "/a/s/loop.json": '{"type": "include",\n"file": "setup.json"}',
    "/a/p/well": "",
  };
  expect(() => surveyScenario(filesOf({ [`/a/s/${name}.json`]: text, ...others }), "/a/s")).toThrow(message);
});

test("includes that double at each step are refused", () => {
  const twice = (n: number) => [1, 2].map(() => ({ type: "include", file: `${n}.json` }));
  const contents = Object.fromEntries(
    Array.from({ length: 40 }, (_, n) => [`/a/s/${n}.json`, n < 39 ? twice(n + 1) : []]),
  );
  expect(() => outcome({ ...contents, "/a/s/scenario.json": twice(0) })).toThrow("at most 2000 nodes");
});

test("any JSON either resolves or is refused with its place", () => {
  const keys = fc.constantFrom(
    "type",
    "values",
    "nodes",
    "choices",
    "amount",
    "chance",
    "when",
    "weight",
    "file",
    "path",
    "__proto__",
  );
  const { json } = fc.letrec((tie) => ({
    json: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom("def", "pick", "branch", "include", "scenario.json", 0, 1, -1, null, true),
      fc.array(tie("json"), { maxLength: 3 }),
      fc.dictionary(keys, tie("json"), { maxKeys: 3 }),
    ),
  }));
  fc.assert(
    fc.property(json, (value) => {
      try {
        expect(outcome({ "/a/s/scenario.json": JSON.stringify(value) }).tasks).toEqual([]);
      } catch (error) {
        expect(error).toBeInstanceOf(Refusal);
        expect((error as Error).message).toMatch(/^\/a\/s\/scenario\.json:1: /);
      }
    }),
    { numRuns: 2000 },
  );
});

test("two draws from one folder give different rooms, while there are any", () => {
  const draws = ["a", "b", "c"].map((landmark) => ({ type: "map_variations", path: "~/rooms", landmark }));
  const contents = { "/a/s/setup.json": draws, "/a/rooms/90.hall": "", "/a/rooms/1.cell": "" };
  for (let seed = 0; seed < 50; seed++) {
    const rooms = outcome(contents, { seed }).tasks.map((task) => /hall|cell/.exec(task)[0]);
    expect(rooms).toHaveLength(3);
    expect(rooms.slice(0, 2).sort()).toEqual(["cell", "hall"]);
  }
});
