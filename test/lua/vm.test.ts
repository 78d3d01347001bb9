import { describe, expect, it } from "vitest";
import { ScriptError } from "../../src/lua/api.ts";
import { compile } from "../../src/lua/compile.ts";
import { Refusal } from "../../src/protocol/errors.ts";
import { DEFAULT_LIMITS } from "../../src/protocol/limits.ts";
import { list } from "../../src/protocol/values.ts";
import { all, failure, machine, run } from "./harness.ts";

describe("compile", () => {
  const long = `/area/${"x".repeat(180)}`;

  it("names the whole path and the line of a syntax error", () => {
    expect(() => compile(long, "\n\nx = = 1", DEFAULT_LIMITS)).toThrow(`${long}:3: unexpected symbol near '='`);
  });

  it.each([
    ['say("£1",\u00a0x)', "U+00A0 is a no-break or other special space"],
    ['say("a — b", “hi”)', "U+201C is a curly quote"],
    ["x = 3 – 1", "U+2013 is a dash"],
    ["x\u200b = 1", "U+200B is invisible"],
    ["café = 1", "U+00E9, é, can stand only in a string or a comment"],
  ])("names the stray character in %s", (line, cause) => {
    expect(() => compile("/a", `-- “é”\r\n${line}`, DEFAULT_LIMITS)).toThrow(`' (${cause}`);
  });

  it("names the whole path at run time", () => {
    const { env, chunk } = machine();
    for (const code of ["local x = nil + 1", "error('no')", "math.floor({})", "refuse()"]) {
      expect(() => env.run(chunk(code, long), {})).toThrow(`${long}:1: `);
    }
  });

  it("takes a byte-order mark and CRLF", () => {
    expect(failure("\uFEFFx = 1\r\n\r\nerror('here')").message).toBe("/test:3: here");
  });

  it("refuses long source, binary chunks and source that is slow to compile", () => {
    expect(() => compile("/a", " ".repeat(200_000), DEFAULT_LIMITS)).toThrow(/^\/a:1: .*limits.script_bytes/);
    expect(() => compile("/a", "\x1bLuaS", DEFAULT_LIMITS)).toThrow("/a:1: attempt to load a binary chunk");
    expect(() => compile("/a", `x = ${"a or ".repeat(13_000)}a`, DEFAULT_LIMITS)).toThrow(/^\/a:1: too many branches/);
    expect(() => compile("/a", `x = ${"(".repeat(5000)}`, DEFAULT_LIMITS)).toThrow(/^\/a:1: too many nested levels/);
  });
});

describe("host functions", () => {
  it("wait through pcall, xpcall, coroutines and functions written in Lua", () => {
    const { start, settle, finish } = machine();
    const fiber = start(`
      local outer = coroutine.wrap(function()
        local inner = coroutine.create(function() coroutine.yield(twice(wait)) end)
        coroutine.yield(select(4, pcall(xpcall, coroutine.resume, error, inner)))
        return "end"
      end)
      return outer(), outer()`);
    for (const n of [3, 4]) {
      expect(settle(fiber).status).toBe("waiting");
      expect(fiber.traceback()).toEqual([
        "/test:3: in function </test:3>",
        "/test:4: in function </test:2>",
        "/test:7: in main chunk",
      ]);
      fiber.resolve([n]);
    }
    expect(all(finish(fiber))).toEqual([7, "end"]);
  });

  it("raise a Refusal at the script's line, with its limit", () => {
    expect(failure("\nrefuse()")).toMatchObject({ message: "/test:2: refuse: no", limit: "timers" });
    expect(failure("coroutine.wrap(refuse)()").limit).toBe("timers");
    expect(failure("pcall(refuse) error('mine')").limit).toBeUndefined();
    expect(run("return pcall(refuse)")).toEqual([false, "/test:1: refuse: no"]);
  });

  it("raise what a wait is rejected with", () => {
    const { start, settle } = machine();
    const theirs = new ScriptError("/other:9: broken", ["/other:9: in main chunk"]);
    const errors = [new Refusal("gone"), theirs].map((error) => {
      const fiber = start("wait()");
      settle(fiber);
      fiber.reject(error);
      return settle(fiber).error;
    });
    expect(errors[0].message).toBe("/test:1: wait: gone");
    expect(errors[1]).toBe(theirs);
  });

  it("end the fiber on a fault, whatever catches it", () => {
    const cause = new TypeError("oops");
    const host = () => {
      throw cause;
    };
    for (const code of ["pcall(host)", "coroutine.resume(coroutine.create(host))", "xpcall(error, host)"]) {
      const error = machine().failure(code, { host });
      expect(error.message).toBe("/test:1: internal error: oops");
      expect(error.cause).toBe(cause);
    }
  });

  it("know where they were called, and whether they can wait", () => {
    const { env, chunk, run } = machine();
    const context = { host: (call) => [call.where().line, call.canWait] };
    expect(run("\nreturn echo(load('return host()')())", [], context)).toEqual([2, true]);
    expect(all(env.run(chunk("return coroutine.wrap(host)()"), context))).toEqual([1, false]);
    expect(() => env.run(chunk("wait()"), {})).toThrow("/test:1: wait: cannot wait here");
  });

  it("can be shadowed or removed", () => {
    expect(run("function echo() return 1 end wait = nil return echo(), wait")).toEqual([1, null]);
    expect(run("pcall, echo = nil return twice(function() return 2 end)")).toEqual([4]);
  });

  it("are bound to a subject, with a dot or a colon", () => {
    const code = "local d = dialog('ann') return d == dialog('ann'), d == dialog('bob'), d.say(1), d:say(2)";
    expect(run(code)).toEqual([true, false, "ann", "ann", 2]);
  });

  it("compute globals until the script assigns them", () => {
    expect(machine().run("local a = who who = 2 return a, who", [], { who: 1 })).toEqual([1, 2]);
  });
});

describe("handles", () => {
  const ann = { handle: "player:ann" };

  it("are equal by id, one key, and indexed by the host", () => {
    const code =
      "local a, b = ... return a == b, ({[a] = 1})[b], ({[a] = 1})[tostring(a)], a.name, tostring(a), a:get()";
    expect(run(code, [ann, ann])).toEqual([true, 1, null, "name of player:ann", "player:ann", ann]);
  });

  it("cannot be changed", () => {
    expect(() => run("(...).gold = 1", [ann])).toThrow("/test:1: a handle cannot be assigned to");
    expect(run("return getmetatable(...), (pcall(setmetatable, ..., {}))", [ann])).toEqual(["handle", false]);
  });
});

describe("fibers", () => {
  it("cannot yield from their own body", () => {
    expect(failure("coroutine.yield()").message).toBe("/test:1: attempt to yield from outside a coroutine");
    expect(run("return coroutine.isyieldable(), select(2, coroutine.running())")).toEqual([false, true]);
  });

  it("keep a waiting coroutine from other tasks, and end it when closed", () => {
    const { start, settle, run } = machine();
    const fiber = start("co = coroutine.create(wait) coroutine.resume(co) ran = true");
    settle(fiber);
    expect(run("return coroutine.resume(co)")).toEqual([false, "cannot resume non-suspended coroutine"]);
    fiber.close();
    expect(fiber.run(1).status).toBe("failed");
    expect(run("return coroutine.status(co), ran")).toEqual(["dead", null]);
  });

  it("can be closed from within", () => {
    const { start, settle, run } = machine();
    const fiber = start("pcall(host) ran = true", [], { host: () => fiber.close() });
    expect(settle(fiber).status).toBe("failed");
    expect(run("return ran")).toEqual([null]);
  });

  it("give a traceback with the names of functions", () => {
    const error = failure("local function inner()\nerror('x') end\nfunction outer() inner() end\nouter()");
    expect(error.traceback).toEqual([
      "/test:2: in function 'inner'",
      "/test:3: in function 'outer'",
      "/test:4: in main chunk",
    ]);
  });

  it("describe errors that are not strings", () => {
    expect(failure("error({code = 7})").message).toBe("/test:1: {code = 7}");
    expect(failure("error(setmetatable({}, {__tostring = function() return 'bad' end}))").message).toBe("/test:1: bad");
  });
});

describe("globals", () => {
  it("are a fiber's own once it keeps them", () => {
    const { start, settle, finish, run } = machine();
    run("x, y = 'shared', 'shared'");
    const fibers = ["a", "b"].map((name) => {
      const fiber = start("x = ... y = nil _G.z = ... wait() return x, y, z", [name]);
      fiber.keepGlobals();
      settle(fiber);
      return fiber;
    });
    const sharing = start("return x");
    sharing.keepGlobals(fibers[1]);
    expect(all(finish(sharing))).toEqual(["b"]);
    expect(run("return x, y, z")).toEqual(["shared", "shared", null]);
    expect(fibers.map((fiber) => all(finish(fiber)))).toEqual([
      ["a", null, "a"],
      ["b", null, "b"],
    ]);
  });

  it("are the shared ones in a top level that a fiber sets off", () => {
    const { env, chunk, start, finish, run } = machine();
    const host = () => {
      fiber.keepGlobals();
      env.run(chunk("loaded = true"), {});
    };
    const fiber = start("before = 1 host() after = 2 return loaded", [], { host });
    expect(all(finish(fiber))).toEqual([true]);
    expect(run("return before, loaded, after")).toEqual([1, true, null]);
  });

  it("survive a metatable on _G", () => {
    const code = "setmetatable(_G, {__index = function(_, k) return 'no ' .. k end}) return echo(type(state)), typo";
    expect(run(code)).toEqual(["table", "no typo"]);
  });

  it("are read and written by the host", () => {
    const { env, run } = machine();
    expect(env.functions(env.get("exports")).size).toBe(0);
    env.set("me", list(["x"]));
    run("function long() return me[1] end function exports.open() end n = 1");
    expect([...env.functions().keys()]).toEqual(["long"]);
    expect([...env.functions(env.get("exports")).keys()]).toEqual(["open"]);
    expect([env.get("n"), env.get("echo")]).toEqual([undefined, undefined]);
    expect(env.get("long").ref).toBe(env.get("long").ref);
    expect(env.callNow(env.get("long"), [], {}).text(0)).toBe("x");
  });
});
