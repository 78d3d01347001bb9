// Generates tasks that wait often and change all that a VM can hold, much of it shared between them.

/** `look()` gives all the shared data as text, with the order of keys and which tables are the same, and changes nothing. */
export const PRELUDE = `
  local function cell(value) return { get = function() return value end, set = function(new) value = new end } end
  shared = { {}, { 1, 2, 3 }, { a = 1, b = 2, c = 3 }, {}, state }
  for i = 1, 60 do shared[4][i], shared[4]["k" .. i] = i, -i end
  cells, steppers, make_cell = { cell(1), cell(2), cell(3) }, {}, cell
  -- A bound table that nothing holds may be made afresh at any time.
  held_dialog = dialog("ann")
  words = ("a b c d e f g h i j k l m n o p"):gmatch("%a*")
  local type, next, getmetatable, rawlen, concat, kind = type, next, getmetatable, rawlen, table.concat, math.type
  function look(...)
    local seen, count, out = {}, 0, {}
    local function show(value)
      local what = type(value)
      if what == "string" or what == "number" then out[#out + 1] = (what == "number" and kind(value) or "") .. value
      elseif what == "boolean" or what == "nil" then out[#out + 1] = value and "true" or what
      elseif what == "userdata" then out[#out + 1] = value.name
      elseif seen[value] then out[#out + 1] = "@" .. seen[value]
      else
        count = count + 1
        seen[value] = count
        out[#out + 1] = what == "thread" and coroutine.status(value) or what
        if what ~= "table" then return end
        show(rawlen(value))
        show(getmetatable(value))
        for k, v in next, value do show(k) show(v) end
        out[#out + 1] = "end"
      end
    end
    if select("#", ...) > 0 then show({ ... })
    else
      show({ shared, steppers, mood, utf8, os, ipairs, xpcall, getmetatable("").extra })
      for i = 1, 3 do show(cells[i].get()) end
    end
    return concat(out, " ")
  end`;

export function taskProgram(random: () => number): string {
  const upTo = (most: number) => 1 + Math.floor(random() * most);
  const pick = <T>(...choices: T[]): T => choices[upTo(choices.length) - 1];
  const either = (...makers: (() => string)[]) => pick(...makers)();
  const table = () => pick("mine", "shared[4]", `shared[${upTo(5)}]`, `shared[${upTo(5)}]`);
  const local = () => pick("x", "y");
  const cell = () => `cells[${upTo(3)}]`;
  const stepper = () => `steppers[${upTo(2)}]`;
  const key = () =>
    either(
      () => String(upTo(6)),
      () => String(55 + upTo(9)),
      () => `"k${upTo(5)}"`,
      () => pick('"a"', '"b"', "2.5", "3.0", "true", "ann", "mine", "shared[1]", "look", "type"),
    );
  const value = (): string =>
    either(
      () => pick("nil", "nil", "false", "-0.0", "1.5", "ann", '"short"', '("long"):rep(50)', "math.random(99)"),
      () => String(upTo(1000)),
      local,
      table,
      () => `${table()}[${key()}]`,
      () => `${cell()}.get()`,
      () => pick("wait()", "{ wait(), nil, x }", "{ n = y }", "mood", "words()", "(coroutine.running())"),
    );
  const block = (depth: number): string => Array.from({ length: upTo(4) }, () => statement(depth + 1)).join("\n");
  const simple = (): string =>
    either(
      () => "wait()",
      () => "wait()",
      () => `${table()}[${key()}] = ${value()}`,
      () => `${table()}[${key()}] = ${value()}`,
      () => `${local()} = ${value()}`,
      () => `${cell()}.set(${value()})`,
      () => `host(look(x, y, mine, ${value()}))`,
      () => pick(`table.insert(${table()}, 1, 7)`, `table.insert(${table()}, x or 0)`, `table.remove(${table()})`),
      () => `for i = ${upTo(30)}, ${upTo(70)} do ${table()}[${pick("i", '"k" .. i')}] = ${pick("nil", "i")} end`,
      () => `setmetatable(${table()}, ${pick("nil", "{ __index = shared[3] }", "{ __call = wait }")})`,
      () =>
        pick(`${cell()} = make_cell(x)`, `${cell()} = { get = function() return x end, set = function(v) x = v end }`),
      () => `if ${stepper()} then host(look(coroutine.resume(${stepper()}, ${value()}))) end`,
      () => pick(`mood = ${value()}`, "state = { fresh = x }", "ipairs = nil", "xpcall = nil", "host(words())"),
      () =>
        pick(`os.extra = ${value()}`, "utf8.len = nil", 'getmetatable("").extra = x', `math.randomseed(${upTo(9)})`),
      () => `host(tostring(${pick(table(), "look", "next", `${cell()}.get`)}), math.random(1000))`,
      () => pick('dialog("ann").note = x', 'host(look(talk.note, talk.say("hi"), talk == dialog("ann")))'),
      () => `${table()}.f = load("local n = 0 return function() n = n + 1 return n end")()`,
      () => `do local f = ${table()}.f if type(f) == "function" then host(f()) end end`,
    );
  const compound = (depth: number): string =>
    either(
      () => `for i = 1, 2 do local x = i ${cell()}.get = function() return x end ${block(depth)} end`,
      () => `host(look(pcall(function(...) ${block(depth)} error(select("#", ...)) end, x, nil)))`,
      () => `${stepper()} = coroutine.create(function(x) ${block(depth)} y = coroutine.yield(x) ${block(depth)} end)`,
      () => `host(look(pcall(coroutine.wrap(function() ${block(depth)} return wait() end))))`,
      () => `host(look(pcall(function() local t, n = ${table()}, 0
        for k in pairs(t) do n = n + 1 host(look(k)) t[k] = ${pick("nil", "n")} wait() if n == 3 then break end end end)))`,
      () => `do local t = { a = 1, b = 2 } for k in pairs(t) do t[k] = nil host(k, wait()) end end`,
      () => `do local z = 1 ${cell()}.get = function() return z end wait() z = 2 end`,
      () => `do local t = { 3, 1, 2 } table.sort(t, function(a, b) ${simple()} return a < b end) host(look(t)) end`,
      () => `host((("a-b"):gsub("%a", function(c) ${simple()} return c .. wait() end)))`,
    );
  const statement = (depth: number): string => (depth < 3 && random() < 0.25 ? compound(depth) : simple());
  const body = Array.from({ length: 14 }, () => statement(1)).join("\n");
  return `local ann, x, y, mine, talk = ..., 1, 2, {}, dialog("ann")
    shared[#shared + 1] = coroutine.running() host(words())\n${body}\nreturn look(x, y, mine)`;
}
