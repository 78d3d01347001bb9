// What each role may do: every SDK function, and every command.

import { describe, expect, test } from "vitest";
import { COMMANDS } from "../../src/commands/index.ts";
import { hasRole, ROLES } from "../../src/protocol/accounts.ts";
import { fullName, REFERENCE } from "../../src/sdk/reference.ts";
import { cast, wand } from "./fenced-world.ts";

const VIC =
  'local vic = find("/town/room"):contents()[2] local ivy = match("ivy") local theirs = find("/town/items/bag")';
const INSIDE = 'local set = find("/town/room"):get("set")';

/** Code that oversteps a builder's authority. A wizard's runs. */
const FENCED = {
  move: ['assert(move(vic, "/home/bob/annex"))', 'assert(move(ivy, "/town/annex"))', "assert(move(theirs, here))"],
  clone: ['clone("/town/items/sword", here)', 'clone("items/bag", "/town/room")', 'clone("items/bag", vic)'],
  destroy: ["destroy(theirs)"],
  swap: [
    "assert(swap(ivy, {gold = 1}, vic, {}))",
    "assert(swap(ivy, {}, here, {items = {here:contents()[1]}}))",
    "assert(swap(theirs:environment(), {items = {theirs}}, here, {}))",
  ],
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
  http_request: ['http_request{url = "nowhere"}'],
  secret: ['secret("hook")'],
  spend_budget: ['spend_budget(ivy, "gold", 1)'],
  is_muted: ["is_muted(vic)"],
  role_of: ["role_of(vic)"],
  party_of: ["party_of(vic)"],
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
  "self.askLines": 'dialog(vic).askLines("Boo")',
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
  add_panel: ["plugins/new", 'add_panel("x", {}, print)'],
  web_route: ["plugins/new", 'web_route("x", print)'],
  add_guard: ["plugins/new", 'add_guard("x", print)'],
  add_veil: ["plugins/new", "add_veil(print)"],
  add_help: ["plugins/new", 'add_help("x", "y")'],
};

/** These have tests of their own below. */
const INDIRECT = [
  ...["set_fields", "add_action", "say", "emit", "set_exit", "go", "send", "busy"],
  ...["players", "find_player", "decline", "instead", "phrase"],
  ...["check_veil", "perform", "last_line"], // in test/std/world.test.ts
  ...["find_all", "all_players"], // in test/world/queries.test.ts
];

/** They read what anyone may see, or act only on the object itself, so every owner has them alike. */
const HARMLESS = {
  route: ["task", 'route("/town/room", "/town/annex")'],
  add_menu: ["top", 'add_menu("x")'],
  set_name: ["top", 'set_name("x")'],
  set_short: ["top", 'set_short("x")'],
  set_long: ["top", 'set_long("x")'],
  add_item: ["top", 'add_item("x", {}, "x")'],
  set_virtual: ["top", "set_virtual()"],
  room_key: ["top", "room_key()"],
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
      ...["to_json({})", 'from_json("1")'],
      ...['is_among("a", {"a"})', 'match_list("a", {"a"})', 'parse("THING", "bag", ob)', 'phrase_words("words-all")'],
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
      ...[
        "self.canHold(1)",
        'path_by_number("item", 1)',
        'has_handler("kill")',
        'needs_edition(1, {"/std/lib/rules"})',
      ],
      ...['ob:attribute("x")', "start_room()", 'full_path("~/x")', "granted_area(ob)"],
    ].map((code) => [code.replace(/\(.*/, ""), ["task", `local ob = find("/town/room") ${code}`]]),
  ),
  collection: ["top", 'collection("x")'],
  ...Object.fromEntries(
    ['get("k")', 'set("k", 1)', 'update("k", idle)', "count()", "top(1)", "list()"].map((code) => [
      `c:${code.replace(/\(.*/, "")}`,
      ["task", `collection("x"):${code}`],
    ]),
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
  const YIELDING =
    "make set instances changes rewind mv ledger areas break unbreak step next finish continue locals stack trace";
  const MODERATING = "boot ban unban bans mute unmute logins account invite invitations uninvite";
  const LEAST_ROLE = {
    builder: `${BUILDING} ${YIELDING} eval evalin errors log inspect tasks abort top collections`.split(" "),
    wizard: `${MODERATING} grant revoke wall shutdown audit scenario nodes where`.split(" "),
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
    `mv ${at}/room ${at}/moved`,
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
