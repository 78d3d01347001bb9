// Calls each function of the reference, in each form that the reference allows, and sees what it is given.

import { expect, test } from "vitest";
import { compile } from "../../src/lua/compile.ts";
import { createVm } from "../../src/lua/vm.ts";
import { homeOwnerOf, playerId, resolvePlace } from "../../src/protocol/ids.ts";
import { DEFAULT_LIMITS } from "../../src/protocol/limits.ts";
import { EMPTY_TABLE } from "../../src/protocol/values.ts";
import { define } from "../../src/sdk/define.ts";
import { SDK } from "../../src/sdk/library.ts";
import * as p from "../../src/sdk/params.ts";
import { annotations, REFERENCE, signatureOf } from "../../src/sdk/reference.ts";

/** Lua for a value of each type. It differs with the position, so that an argument in the wrong place shows. */
const SAMPLES: Record<string, (n: number) => string> = {
  string: (n) => `"word${n}"`,
  "string[]": (n) => `{"word${n}"}`,
  integer: (n) => `${n}`,
  number: (n) => `${n}.5`,
  boolean: () => "true",
  any: (n) => `"value${n}"`,
  function: () => "function() end",
  Handle: (n) => `player(${n})`,
  "table<Handle, true>": (n) => `{[player(${n})] = true}`,
  "table<string, any>": (n) => `{key = ${n}}`,
};

function samplesOf(type: string, n: number): string[] {
  const [, option, optionType = ""] = /^\{ (\w+)\?: ([^,| ]+)/.exec(type) ?? [];
  if (option) return [`{${option} = ${samplesOf(optionType, n)[0]}}`];
  return type.split("|").map((each) => {
    if (each.startsWith('"')) return each;
    return SAMPLES[each]?.(n) ?? expect.fail(`add a sample of ${each}`);
  });
}

/** What a function with these parameters is given when Lua calls it so. */
function received(params, args: string[]) {
  let given: object = {};
  const run = (_, read) => {
    given = Object.fromEntries(Object.entries(read).map(([key, value]) => [key, value?.ref ? "a function" : value]));
  };
  const probe = define({ name: "probe", kind: "reads", params, help: "", run });
  const player = { name: "player", run: (call) => [{ handle: playerId(`p${call.value(0)}`) }] };
  const limits = DEFAULT_LIMITS;
  const memoryAllowed = () => ({ bytes: limits.memory_bytes, limit: "memory_bytes" });
  const host = { limits, now: () => 0, random: () => 0, memoryAllowed, roots: () => [] };
  const vm = createVm({ ...SDK, functions: [probe, player] }, host);
  const world = {
    places: { instancesOf: () => [], contents: () => [] },
    instances: { around() {} },
    library: { source() {}, moves: { resolve: resolvePlace, id: (id) => id } },
    ownerOf: homeOwnerOf,
  };
  const chunk = compile("/town/test", `probe(${args.join(", ")})`, limits);
  vm.environment(vm.savedTable(EMPTY_TABLE)).run(chunk, { id: "/town/test", world });
  return given;
}

function product(choices: string[][]): string[][] {
  return choices.reduce((forms, each) => forms.flatMap((form) => each.map((arg) => [...form, arg])), [[]]);
}

function checkEveryForm(params) {
  const entries = Object.entries(params).filter(([, { rest }]) => !rest);
  const lastRequired = entries.findLastIndex(([, { optional }]) => !optional);
  const forms = product(
    entries.map(([, { type, optional }], n) => [...samplesOf(type, n), ...(optional ? ["nil"] : [])]),
  );
  for (const form of forms) {
    const expected = received(params, form);
    for (const [n, [label]] of entries.entries()) {
      if (form[n] === "nil") expect([undefined, {}], `${label} in (${form})`).toContainEqual(expected[label]);
      else expect([undefined, {}], `${label} in (${form})`).not.toContainEqual(expected[label]);
    }
    // Nils are left out from the right: first those at the end, and then those before a required argument.
    const shorter = [...form];
    while (shorter.at(-1) === "nil") {
      shorter.pop();
      expect(received(params, shorter), `(${shorter})`).toEqual(expected);
    }
    if (shorter.length > lastRequired + 1) continue;
    for (let n = lastRequired; n >= 0; n--) {
      if (!entries[n][1].optional) continue;
      if (form[n] !== "nil") break;
      shorter.splice(n, 1);
      expect(received(params, shorter), `(${shorter})`).toEqual(expected);
    }
  }
}

const withOptions = REFERENCE.filter(({ fn }) => Object.values(fn.params).some(({ optional }) => optional));

test.each(withOptions.map((entry) => [signatureOf(entry), entry.fn.params]))("%s", (_, params) =>
  checkEveryForm(params),
);

test("several optional arguments may come before a required one, and one after", () =>
  checkEveryForm({ a: p.optional(p.name), b: p.name, c: p.optional(p.name), d: p.handler, e: p.optional(p.integer) }));

test("editors are told of the shorter forms", () => {
  expect(annotations()).toContain(
    "---@overload fun(verb: string|string[], handler: function|string)\nfunction add_action(",
  );
});
