// Lua that changes `state` at random, in every way that its saving must follow. It expects a handle in `ob`.

import fc from "fast-check";

/** The functions that the changes call. */
export const HELPERS = `
  function at(...)
    local found = state
    for _, key in ipairs{...} do
      if type(found[key]) ~= "table" then found[key] = {} end
      found = found[key]
    end
    return found
  end
  function fill(into, count) for i = 1, count do into["k" .. i] = i end return into end`;

const path = fc.array(fc.constantFrom("'a'", "'b'", "1"), { maxLength: 3 }).map((keys) => `at(${keys})`);
const key = fc.oneof(
  fc.integer({ min: 1, max: 6 }),
  fc.constantFrom("'a'", "'b'", "'k1'", "'k2'", "'1'", "2.0", "0.5", "1/0", "-1/0", "true", "ob", "'\\255'"),
);
const value = fc.oneof(
  fc.constantFrom("nil", "nil", "false", "1", "1.0", "-0.0", "'x'", "'\\254'", "ob", "{}", "{1, nil, 3, a = {}}"),
  fc.nat(9),
);
export const usual = fc.oneof(
  { weight: 12, arbitrary: fc.tuple(path, key, value).map(([t, k, v]) => `${t}[${k}] = ${v}`) },
  {
    weight: 2,
    arbitrary: fc.tuple(path, key).map(([t, k]) => `local t = ${t} local v = t[${k}] t[${k}] = nil t[${k}] = v`),
  },
  { weight: 2, arbitrary: fc.tuple(path, value).map(([t, v]) => `table.insert(${t}, 1, ${v})`) },
  { weight: 2, arbitrary: path.map((t) => `table.remove(${t}, 1)`) },
  // A table in two places, or inside itself, which undoes the turn.
  { weight: 2, arbitrary: fc.tuple(path, key, path).map(([t, k, other]) => `${t}[${k}] = ${other}`) },
  { weight: 2, arbitrary: path.map((t) => `held = ${t}`) },
  { weight: 2, arbitrary: fc.tuple(key, value).map(([k, v]) => `if held then held[${k}] = ${v} end`) },
  { weight: 1, arbitrary: fc.tuple(path, key).map(([t, k]) => `${t}[${k}] = held`) },
  { weight: 1, arbitrary: path.map((t) => `fill(${t}, 20)`) },
  // A list that is mostly holes turns into entries when it is next added to.
  {
    weight: 1,
    arbitrary: path.map((t) => `local t = ${t} for i = 1, 40 do t[i] = i end for i = 1, 36 do t[i] = nil end`),
  },
  { weight: 2, arbitrary: path.map((t) => `table.insert(${t}, 0)`) },
);
export const rare = fc.constantFrom(
  "state[{}] = 1",
  "state.f = print",
  "state[('k'):rep(300)] = {}",
  "state = {a = state.a}",
  "state = fill({b = state.b}, 120)",
);
