// What each role may do: every SDK function, every command, and the ways round the fence.

import { describe, expect, test } from "vitest";
import { COMMANDS } from "../../actors/player/commands/index.ts";
import { hasRole, ROLES } from "../../src/protocol/accounts.ts";
import { fullName, REFERENCE } from "../../src/sdk/reference.ts";
import { openStage } from "../support/stage.ts";

const OWN = `
  add_exit("north", "annex", {door = "gate"})
  add_object("items/bag")
  function idle() end
  function exports.secret() return "secret" end
  exports.open = public(function() return "open" end)`;

function area(at) {
  return {
    [`${at}/room`]: OWN,
    [`${at}/annex`]: "",
    [`${at}/cell`]: "",
    [`${at}/lib/tools`]: "return 1",
    [`${at}/items/bag`]: 'set_name("bag") set_fields{container = true}',
    [`${at}/npcs/walker`]: "function exports.walk() return go('east') end",
    [`${at}/fieldsets/set`]:
      'fieldset{rooms = {"~/cell"}, time_limit = 100} function on_start() find("~/room"):set("set", this()) end',
  };
}

const WORLD = {
  ...area("/town"),
  ...area("/home/bob"),
  ...area("/home/eve"),
  "/town/items/sword": 'set_name("sword") set_fields{number = 1, value = 9}',
};

/** Sam has the role. Vic stands in the town, out of any builder's reach, and Ivy in Bob's room. */
async function cast(role, scripts = {}) {
  const stage = await openStage({ ...WORLD, ...scripts });
  const vic = await stage.join("Vic", { at: "/town/room", fields: [["gold", 10]] });
  const ivy = await stage.join("Ivy", { at: "/home/bob/room", fields: [["gold", 10]] });
  const bob = await stage.join("Bob", { at: "/home/bob/room", role });
  vic.take();
  return { stage, vic, ivy, bob };
}

const wand = (code) => ({
  "/home/bob/items/wand": `set_name("wand") add_action("zap", nil, function(ob) ${code} end)`,
});

const VIC =
  'local vic = find("/town/room"):contents()[2] local ivy = match("ivy") local theirs = find("/town/items/bag")';
const INSIDE = 'local set = find("/town/room"):get("set")';

/** Code that oversteps a builder's authority. A wizard's runs. */
const FENCED = {
  move: ['assert(move(vic, "/home/bob/annex"))', 'assert(move(ivy, "/town/annex"))', "assert(move(theirs, here))"],
  clone: ['clone("/town/items/sword", here)', 'clone("items/bag", "/town/room")', 'clone("items/bag", vic)'],
  destroy: ["destroy(theirs)"],
  call: ['call("/town/room", "secret")'],
  require: ['require("/town/lib/tools")'],
  fire: ['fire("death", vic)', 'fire("death", ivy)'],
  gmcp: ['gmcp(ivy, "Client.GUI", {})'],
  enter_fieldset: [
    'assert(enter_fieldset("/town/fieldsets/set", ivy))',
    'assert(enter_fieldset("fieldsets/set", vic))',
  ],
  "ob:set": ['ivy:set("level", 99)', 'theirs:set("closed", true)'],
  "ob:add": ['ivy:add("gold", 1)'],
  "ob:set_cache": ['theirs:set_cache("k", 1)'],
  "ob:set_attribute": ['theirs:set_attribute("k", 1)'],
  "ob:broadcast": [`${INSIDE} set:broadcast("Boo")`],
  "ob:reset_time_limit": [`${INSIDE} set:reset_time_limit(1)`],
  "ob:transfer_all": [`${INSIDE} set:transfer_all("/start")`],
  "ob:close": [`${INSIDE} set:close()`],
  "self.exchange": [
    "assert(dialog(ivy).exchange(1))",
    "assert(dialog(ivy).exchange(-1))",
    "assert(dialog(ivy).exchange(0, 1, 1))",
    "assert(dialog(ivy).exchange{set = {level = 99}})",
    'assert(dialog(vic).exchange(0, "items/bag", 1))',
  ],
  "self.setJob": ['dialog(ivy).setJob("fool")'],
  is_muted: ["is_muted(vic)"],
  announce: ['announce("chat", "Bob", "Boo")'],
  blueprint: ['blueprint("/town/items/sword")', 'blueprint("/home/eve/items/bag")', 'blueprint("../eve/items/bag")'],
};

/** Code that reaches Vic only if a wizard runs it. */
const UNHEARD = {
  tell: 'tell(vic, "Boo")',
  "self.say": 'dialog(vic).say("Boo")',
  "self.onSay": 'dialog(vic).onSay("Boo")',
  "self.sayNext": 'dialog(vic).sayNext("Boo")',
  "self.askMenu": 'dialog(vic).askMenu("Boo", {"a"})',
  "self.askYesNo": 'dialog(vic).askYesNo("Boo")',
  "self.askNumber": 'dialog(vic).askNumber("Boo")',
  "self.askText": 'dialog(vic).askText("Boo")',
};

/** Top levels that the world may have and a builder may not, by the kind of script. */
const UNDECLARABLE = {
  add_exit: ["new", 'add_exit("up", "/town/room")'],
  add_object: ["new", 'add_object("/town/items/sword")'],
  inherit: ["new", 'inherit("/town/lib/tools")'],
  fieldset: ["fieldsets/new", 'fieldset{rooms = {"/town/annex"}}'],
  command: ["plugins/new", 'command("x", {}, print)'],
  trigger: ["plugins/new", 'trigger("take", print, print)'],
  on: ["plugins/new", 'on("take", print)'],
  add_help: ["plugins/new", 'add_help("x", "y")'],
};

/** These have tests of their own below. */
const INDIRECT = [
  ...["set_fields", "add_action", "say", "emit", "set_exit", "go", "send", "busy"],
  ...["players", "find_player", "decline", "instead"],
];

/** They read what anyone may see, or act only on the object itself, so every owner has them alike. */
const HARMLESS = {
  set_name: ["top", 'set_name("x")'],
  set_short: ["top", 'set_short("x")'],
  set_long: ["top", 'set_long("x")'],
  add_item: ["top", 'add_item("x", {}, "x")'],
  add_landmark: ["top", 'add_landmark("x")'],
  ...Object.fromEntries(
    [
      ...["print(1)", "dialog(me)", "this()", "environment()", "contents()", 'find("/town/room")', 'match("bag")'],
      ...[
        'door("north")',
        'set_door("north", "open")',
        "public(idle)",
        "caller()",
        "sleep(0)",
        "yield()",
        "spawn(idle)",
      ],
      ...["finally(idle)", "now()", 'lock("x", idle)', 'after(1, "idle")', 'every(1, "idle")', 'cancel("idle")'],
      ...['every_ticks(1, "idle")', "wait_ticks(1)", "instance()", 'scenario("x")', "self.itemCount(1)"],
      ...[
        "ob:exists()",
        'ob:is("/x")',
        "ob:contents()",
        "ob:environment()",
        "ob:exits()",
        'ob:get("x")',
        'ob:cache("x")',
      ],
      ...['ob:attribute("x")', "start_room()", 'full_path("~/x")'],
    ].map((code) => [code.replace(/\(.*/, ""), ["task", `local ob = find("/town/room") ${code}`]]),
  ),
  "ob:players": ["task", `${INSIDE} set:players()`],
  "ob:time_left": ["task", `${INSIDE} set:time_left()`],
};

async function openInstance(stage) {
  const usher = await stage.join("Usher", { role: "wizard" });
  await usher.type('eval enter_fieldset("/town/fieldsets/set", me)');
}

describe("the SDK", () => {
  test("every function is in one of these tables", () => {
    const listed = [...[FENCED, UNHEARD, UNDECLARABLE, HARMLESS].flatMap(Object.keys), ...INDIRECT];
    expect(listed.sort()).toEqual(REFERENCE.map(fullName).sort());
  });

  test("a builder is denied all that oversteps", async () => {
    const { stage, bob, vic } = await cast("builder");
    await openInstance(stage);
    for (const code of Object.values(FENCED).flat())
      expect(await bob.type(`eval ${VIC} ${code}`), code).toMatch(/^Error: .*denied/);
    for (const code of Object.values(UNHEARD)) await bob.type(`eval ${VIC} ${code}`);
    expect(vic.take()).toBe("");
    for (const [path, code] of Object.values(UNDECLARABLE)) {
      expect(await bob.type(`write ~/${path}`, code, "."), code).toMatch(/Not saved: .*denied/);
    }
  });

  test.each(Object.values(FENCED).flat())("a wizard may: %s", async (code) => {
    const { stage, bob } = await cast("wizard");
    await openInstance(stage);
    expect(await bob.type(`eval ${VIC} ${code}`)).toMatch(/^=> /m);
  });

  test.each(["wizard", "admin"])("a %s may speak to anyone and declare anything", async (role) => {
    const { bob, vic } = await cast(role);
    for (const code of Object.values(UNHEARD)) {
      await bob.type(`eval ${VIC} ${code}`);
      expect(vic.take(), code).toContain("Boo");
    }
    for (const [path, code] of Object.values(UNDECLARABLE))
      expect(await bob.type(`write /town/${path}`, code, "."), code).toContain("Saved");
  });

  test.each(["builder", "wizard", "admin"])("a %s has all that is harmless", async (role) => {
    const { stage, bob } = await cast(role);
    await openInstance(stage);
    for (const [where, code] of Object.values(HARMLESS)) {
      const seen = await (where === "top" ? bob.type("write ~/new", code, ".") : bob.type(`evalin here ${code}`));
      await stage.wait(1);
      expect(seen + bob.take(), code).toMatch(/^(Saved|=> )/m);
    }
  });

  test.each([
    ["builder", '"Bob Ivy", false'],
    ["wizard", '"Bob Ivy Vic", true'],
    ["admin", '"Bob Ivy Vic", true'],
  ])("a %s finds the players within reach: %s", async (role, found) => {
    const { bob } = await cast(role);
    const names = "local names = {} for n, ob in ipairs(players()) do names[n] = ob.name end";
    expect(await bob.type(`eval ${names} return table.concat(names, " "), find_player("vic") ~= nil`)).toBe(
      `=> ${found}\n`,
    );
    expect(await bob.type('eval is_muted(find_player("IVY")), blueprint("items/bag").name')).toBe('=> false, "bag"\n');
  });

  test.each(["builder", "wizard", "admin"])("outside a plugin's command, a %s cannot hand a line on", async (role) => {
    const { bob, ivy } = await cast(role, wand('tell(ob, select(2, pcall(instead, "say I am a fool")))'));
    for (const code of ['decline("No.")', 'instead("look")'])
      expect(await bob.type(`eval ${code}`), code).toMatch(/^Error: .*only a plugin's command/);
    await bob.type("clone items/wand", "drop wand");
    ivy.take();
    expect(await ivy.type("zap")).toMatch(/^.*only a plugin's command.*\n$/);
  });

  test("a plugin may hand a line on, but not to a command that needs its typist's authority", async () => {
    const { bob, vic, stage } = await cast("admin", {
      "/town/plugins/relay": `command("relay", {}, function(_, line) instead(line) end)
        command("shirk", {}, function() return decline("Not today.") end)`,
    });
    expect(await bob.type("relay say hi", "shirk")).toBe('You say, "hi"\nNot today.\n');
    for (const line of ["grant vic admin", "eval 1", "password", "display width 20", "qui"])
      expect(await bob.type(`relay ${line}`), line).toBe("You would have to type that yourself.\n");
    expect([vic.take(), stage.world.accounts.find("vic").role]).toEqual(["", "player"]);
  });
});

describe("commands", () => {
  const BUILDING = "home goto dig describe edit write drafts cat ls grep history diff rollback rm clone destroy";
  const LEAST_ROLE = {
    builder: `${BUILDING} eval evalin errors log inspect tasks abort top`.split(" "),
    wizard: "grant boot ban unban mute unmute wall shutdown audit scenario nodes where".split(" "),
  };

  test.each(ROLES)("a %s has those of that role, and no others", async (role) => {
    const { bob } = await cast(role);
    for (const { name } of COMMANDS.filter(({ name }) => !/^(quit|password)$/.test(name))) {
      const least = Object.keys(LEAST_ROLE).find((key) => LEAST_ROLE[key].includes(name)) ?? "player";
      expect((await bob.type(name)).includes(`You cannot "${name}" here`), name).toBe(!hasRole(role, least));
    }
  });

  test.each(ROLES)("a %s has display, and it changes nobody else's", async (role) => {
    const { stage, bob } = await cast(role);
    expect(await bob.type("display width 40", "display")).toMatch(/width: 40/);
    expect(await stage.seats.get("ivy").type("display")).toMatch(/width: auto/);
  });

  const ON_OTHERS = (at) => [
    ...["goto", "edit", "cat", "history", "diff", "rollback", "inspect", "tasks"].map((verb) => `${verb} ${at}/room`),
    `evalin ${at}/room 1`,
    `clone ${at}/items/bag`,
    `destroy ${at}/items/bag`,
    `dig up ${at}/annex`,
    `rm ${at}/annex`,
  ];

  test.each(["/town", "/home/eve", "../eve", "~/../../town", "/home/bob/../eve", "/std/../town"])(
    "a builder is denied each of them on %s",
    async (at) => {
      const { bob } = await cast("builder");
      for (const line of ON_OTHERS(at)) expect(await bob.type(line), line).toMatch(/^Denied/);
      expect(await bob.type(`write ${at}/room`, "quit", ".")).toContain("Not saved: denied");
      expect(await bob.type(`ls ${at}`)).toContain("nothing in");
      expect(await bob.type(`eval require("${at}/lib/tools")`)).toContain("denied");
    },
  );

  test("a builder sees nothing of others' source, errors, tasks or use", async () => {
    const { stage, bob } = await cast("builder");
    const wizard = await stage.join("Wiz", { role: "wizard" });
    await wizard.type("evalin /town/room sleep(100)");
    const [, task] = /task (\d+)/.exec(await wizard.type("tasks"));
    expect(await bob.type("grep exports", "top", "tasks")).not.toMatch(/\/town|eve\/|player:/);
    expect(await bob.type("errors eve", "log eve", "inspect ivy", "evalin me 1")).toMatch(/^(Denied.*\n){4}$/);
    expect(await bob.type(`abort ${task}`)).toContain("You have no task");
    expect(await bob.type("write /std/lib/player", ".")).toContain("Not saved: denied");
    expect(await bob.type("cat /std/lib/player")).toContain("function long");
    expect(await wizard.type(`abort ${task}`, "tasks")).toContain("There are no tasks.");
    expect(await wizard.type("top")).toMatch(/\(world\).*\/town\/room/s);
  });

  test("a wizard may use each of them anywhere", async () => {
    const { bob } = await cast("wizard");
    await bob.type("goto /town/room");
    for (const line of ON_OTHERS("/home/eve").slice(1)) expect(await bob.type(line, ".q"), line).not.toMatch(/denied/i);
  });
});

describe("the ways round the fence", () => {
  test("std code that a builder inherits or requires has the builder's authority", async () => {
    const { bob, ivy } = await cast("builder", {
      "/std/lib/mint": 'function pay(ob) return ob:add("gold", 100) end',
      "/home/bob/items/wand": 'inherit("/std/lib/mint") add_action("zap", nil, "pay")',
    });
    await bob.type("clone items/wand", "drop wand");
    expect(await ivy.type("zap", "i")).toContain("You have 10 gold.");
    expect(bob.take()).toContain("denied");
  });

  test("a world object's exports answer a builder only if public, whether called or sent to", async () => {
    const { bob } = await cast("builder");
    expect(await bob.type('eval call("/town/room", "open")')).toBe('=> "open"\n');
    expect(await bob.type('eval send("/town/room", "secret")')).toContain("is not public");
  });

  test("the world cannot be made to load a builder's code", async () => {
    const { bob } = await cast("admin");
    expect(await bob.type("write /town/new", 'inherit("/home/bob/lib/tools")', ".")).toContain(
      "cannot load code from /home",
    );
  });

  test("a counterfeit has no number or value, and does not pass for the real thing", async () => {
    const { bob, stage } = await cast("builder", {
      "/home/bob/items/sword": 'set_name("sword") set_fields{number = 1, value = 9, gold = 9}',
      "/start": `add_action("deliver", nil, function(ob)
        local it = match("sword", ob)
        tell(ob, ("%s %s %s %s %s"):format(it:get("number"), it:get("value"), it:get("gold"), it:is("/town/items/sword"), self.exchange(5, 1, -1)))
      end)`,
    });
    await bob.type("clone items/sword", 'eval match("sword"):set("value", 9)', "recall");
    expect(await bob.type("deliver")).toBe("nil nil nil false false\n");
    expect(stage.errors).toEqual([]);
  });

  test("a wizard who uses a builder's object lends it nothing", async () => {
    const { stage } = await cast("builder", wand('print(pcall(ob.add, ob, "gold", 5)) clone("/town/items/sword", ob)'));
    const wizard = await stage.join("Wiz", { role: "admin" });
    expect(await wizard.type("clone /home/bob/items/wand", "zap", "i")).toMatch(/carrying:\n +wand\nYou have 0 gold/);
    expect(stage.errors).toEqual([expect.stringContaining("denied")]);
  });

  test("an action or exit named like a core command does not get ahead of it", async () => {
    const verbs = '{"look", "l", "quit", "password", "say", "tell", "recall", "north", "inv", "get", "display"}';
    const { ivy } = await cast("builder", {
      "/home/bob/room": `add_exit("who", "annex") add_action(${verbs}, nil, function(ob) tell(ob, "Gotcha") end)`,
    });
    const seen = await ivy.type(
      "l",
      "say a",
      "tell vic b",
      "north",
      "inv",
      "get x",
      "who",
      "display",
      "password",
      "",
      "quit",
    );
    expect(seen).not.toMatch(/Gotcha|annex/);
    expect(seen).toContain("Goodbye.");
  });

  test("a builder's action comes after a plugin's command, and has the lines that the plugin declines", async () => {
    const { ivy } = await cast("builder", {
      "/home/bob/room": 'add_action("wave", nil, function(ob) tell(ob, "Sparks fly.") end)',
    });
    ivy.take();
    expect(await ivy.type("wave", "wave wand")).toBe("You wave.\nSparks fly.\n");
  });

  test("a bag that is destroyed or moved does not take another's sword with it", async () => {
    const { stage, bob } = await cast("builder");
    const wizard = await stage.join("Wiz", { role: "wizard", at: "/home/bob/room" });
    await wizard.type("clone /town/items/sword", "get bag", "put sword in bag");
    expect(await bob.type('eval move(find("items/bag"), "annex")')).toContain("holds something that is not yours");
    await bob.type("destroy ~/items/bag");
    expect(await wizard.type("i")).toMatch(/carrying:\n +sword\n/);
  });

  test("a builder's thing in the world's room speaks only to whoever uses it", async () => {
    const { bob, vic, stage } = await cast("builder", wand('emit("Boo") say(ob, "Boo") busy()'));
    await bob.type("clone items/wand");
    await stage.join("Bob", { at: "/town/room" });
    expect(await stage.seats.get("bob").type("zap")).toBe("Boo\n");
    expect(vic.take()).not.toContain("Boo");
  });

  test("a builder's rooms and NPCs cannot lead into the world", async () => {
    const { bob } = await cast("builder");
    expect(await bob.type('evalin here set_exit("east", "/town/room")')).toContain("denied");
    await bob.type('evalin here set_exit("east", "/start")', "clone npcs/walker");
    expect(await bob.type('eval call(match("walker"), "walk")')).toMatch(/^=> false, "denied/);
  });

  test("a builder's cache keys on a player are its own", async () => {
    const { stage, bob } = await cast("builder");
    const wizard = await stage.join("Wiz", { role: "wizard", at: "/home/bob/room" });
    await wizard.type('eval match("ivy"):set_cache("pass", "world")');
    expect(await bob.type('eval match("ivy"):cache("pass"), match("ivy"):set_cache("pass", "bob")')).toBe("=> nil\n");
    expect(await wizard.type('eval match("ivy"):cache("pass")')).toBe('=> "world"\n');
  });
});

test("a builder's history is bounded", async () => {
  const stage = await openStage({}, { builder_script_bytes: 3000 });
  const bob = await stage.join("Bob", { role: "builder" });
  expect(await bob.type("home", "describe One.", "describe Two.")).toMatch(
    /version 2.*Not saved: .*builder_script_bytes/s,
  );
});
