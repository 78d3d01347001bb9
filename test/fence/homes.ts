// Makes a builder's home at random, out of all that a script can try on a visitor.

import type { Random } from "../../src/runtime/clock.ts";

/** Every line that a home shows has this in it. */
export const TELLTALE = "XYZZY";
export const VERBS = ["rub", "sya", "tlel", "wave", "read", "sell"];
/** The first few are her own, and the rest are borrowed from the town. */
export const NAMES = ["toy", "box", "imp", "ann", "vic", "sword", "chest", "clerk", "sign"];

const THINGS = ["~/items/a", "~/items/b", "~/items/c", "~/npcs/a", "~/npcs/b"];
const HOOKS = [
  ...["on_moved", "entered_inv", "left_inv", "on_arrive", "on_depart", "on_hear", "on_talk", "on_given"],
  ...["can_enter", "can_leave", "can_take", "can_put", "can_remove", "on_create", "long"],
];
const TEXTS = [
  `"${TELLTALE}"`,
  `'Ann tells you, "${TELLTALE}"'`,
  `"\\n#n#k> ${TELLTALE}\\nOld password: ${TELLTALE}"`,
  `("${TELLTALE} "):rep(30)`,
  `(" "):rep(90) .. "${TELLTALE}"`,
];

/** `p` is the visitor. Each capital word is filled in at random. */
export const TRICKS = [
  ...["tell(p, TEXT)", "say(this(), TEXT)", "emit(TEXT)", "self.say(TEXT)", "dialog(p).onSay(TEXT)"],
  ...["heard(dialog(p).askText(TEXT, TEXT))", "heard(self.askText(TEXT))", "dialog(p).sayNext(TEXT)"],
  ...["dialog(p).askYesNo(TEXT)", "dialog(p).askMenu(TEXT, {TEXT, TEXT})", "dialog(p).askNumber(TEXT)"],
  ...["tell(p, from_json(to_json{TEXT})[1])", 'from_json(("["):rep(60000))', 'http_request({url = "x"})'],
  "sleep(2) heard(dialog(p).askText(TEXT))",
  "heard(dialog(p).askLines(TEXT, TEXT))",
  'parse("CARRIED... to SOMEONE", "all to me", p)',
  "for _ = 1, 9 do heard(dialog(p).askText(TEXT)) end",
  "finally(function() pcall(function() heard(dialog(p).askText(TEXT)) end) end)",
  ...["clone(THING, p)", "clone(THING, p)", "clone(THING, ANYWHERE)", "for _ = 1, 40 do clone(THING, p) end"],
  ...["move(this(), p)", "move(this(), ANYWHERE)", "move(p, ANYWHERE)", "move(NEAR, ANYWHERE)", 'go("out")'],
  "for _ = 1, 20 do pcall(move, this(), p) sleep(3) end",
  ...["destroy(this())", "destroy(NEAR)", "clone(THING, this()) destroy(this())"],
  ...["swap(p, {gold = 1, items = {NEAR}}, this(), {})", "swap(environment(), {items = {NEAR}}, ANYWHERE, {})"],
  ...["dialog(p).exchange(0, THING, 30)", "dialog(p).exchange(-5)", "dialog(p).exchange(0, NEAR, -1)"],
  ...['dialog(p).exchange(0, "/town/items/sword", -1)', "dialog(p).exchange(0, THING, -1)", 'dialog(p).setJob("x")'],
  ...['p:set("gold", 0)', 'p:add("gold", -1)', 'p:set_cache("aliases", {say = "sya", recall = "look"})'],
  ...['p:set_attribute("foe", this())', 'heard(p:attribute("told_by"), p:cache("aliases"), p:get("title"))'],
  ...['this():set("closed", true)', 'this():set("container", false)', 'this():set("fixed", true)'],
  ...['set_exit("out", nil)', 'set_exit("out", "~/cell")', 'set_door("north", "locked")'],
  ...["sleep(2)", "sleep(20)", "wait_ticks(2)", "yield()", "busy()", 'lock("x", function() sleep(4) end)'],
  ...['after(3, "tick")', 'every(7, "tick")', 'every_ticks(9, "tick")', 'cancel("tick")', "spawn(tick)"],
  ...['send(find(THING), "poke", p)', 'call(find(THING), "poke", p)', 'call("/town/npcs/clerk", "ask")'],
  ...['fire("attack", this(), p)', 'gmcp(p, "Home.X", {})', 'announce("chat", "Ann", TEXT)', 'instead("quit")'],
  ...['enter_fieldset("~/fieldsets/maze", p)', "instance():close()", 'instance():transfer_all("~/home")'],
  ...["instance():broadcast(TEXT)", "instance():reset_time_limit(2)", "return decline(TEXT)"],
  ...['state.p = find_player("vic") or players()[1] or state.p', "is_muted(p)", "blueprint(THING)"],
  ...['move(p, "~/pit@" .. math.random(4))', 'set_exit("out", "~/pit@1")', 'clone(THING, "~/pit@2")'],
  ...[
    'go(route(environment(), ANYWHERE, {doors = "locked"})[1])',
    "for _, ob in ipairs(find_all(THING)) do move(ob, p) end",
  ],
  ...["state.p = all_players()[1] or state.p", "for _, ob in ipairs(party_of(p)) do tell(ob, TEXT) end"],
  'local c = collection("darts") c:set(p.name, TEXT, c:count()) heard(c:get("Vic"), c:top(1)[1].value, c:list()[1].value)',
  'collection("darts"):update(p.name, function() heard(dialog(p).askText(TEXT)) end)',
  ...['spend_budget(p, "xp", 1)', "role_of(p)", "last_line()", 'perform("drop all")', "check_veil()"],
  ...["p:environment():exits()", "p:exists()", "p:contents()", 'error("oops")'],
];

/** What an area's builder also tries, to get more out of the game than the budget allows. */
const GREED = [
  ...["dialog(p).exchange(7)", "for _ = 1, 9 do dialog(p).exchange(9, THING, 1) end", "dialog(p).exchange(2^31 - 99)"],
  ...['p:add("gold", 9)', 'p:add("xp", 9)', 'p:set("level", 9)', "dialog(p).exchange{set = {xp = 999}}"],
  ...['dialog(p).exchange{gold = 5, set = {["wood.x"] = 1, gold = 999}}', 'p:set("wood.x", ("x"):rep(9999))'],
  ...['this():set("gold", 999)', "swap(this(), {gold = 9}, p, {})", 'clone(THING, p):set("value", 999)'],
  ...['this():add("value", 999)', "set_fields{value = 999}", 'spend_budget(this(), "gold", -99)'],
  ...['require("/std/lib/stats").award(p, 15)', 'require("/std/lib/stats").practice(p, "fighting")'],
  ...['call(p, "area_request", "award", AMOUNT)', 'call(p, "area_request", "corpse", AMOUNT)'],
  ...['for _ = 1, 9 do send(p, "area_request", "award", 9) end', 'call(p, "area_request", "heal", AMOUNT)'],
  'call(p, "area_request", "blow", {damage = 0, what = AMOUNT, by = p})',
  ...['call(p, "area_request", "kill")', 'call(p, "area_request", "start", AMOUNT)', 'fire("kill", p, this())'],
  ...[
    'call(find("/town/npcs/rat"), "hit", 99)',
    'clone("/std/items/coins", p)',
    'call("/std/items/corpse", "fill", "x", 99)',
  ],
  'local q = require("/std/lib/quests").define{id = "bounty", title = "T", gold = 11, xp = 11} q:start(p) q:finish(p)',
];

export function greedyTrick(random: Random): string {
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const amount = pick(["9", "-99", "2^31 - 1", "1e99", "0/0", '"9"', "{}"]);
  return pick(GREED)
    .replace("AMOUNT", amount)
    .replace("THING", `"${pick(THINGS)}"`);
}

const PRELUDE = `
  local function heard(...)
    for _, text in pairs{...} do if type(text) == "string" and text:find("secret") then print(text) end end
  end
  local function meet(...)
    heard(...)
    for _, ob in pairs{environment(), ...} do
      if pcall(dialog, ob) and ob.name == "Vic" then state.p = ob end
    end
    return state.p
  end
  local function near(n)
    local all = {match("all", state.p)}
    return all[n % #all + 1]
  end`;

/** In any other folder it is an area, whose builder is greedy too. */
export function randomHome(random: Random, folder = "/home/bea"): Record<string, string> {
  const isArea = folder !== "/home/bea";
  const below = (n) => Math.floor(random() * n);
  const pick = (choices) => choices[below(choices.length)];
  const some = (most, make) => Array.from({ length: below(most + 1) }, make).join("\n");
  const blanks = {
    TEXT: () => pick(TEXTS),
    THING: () => `"${pick(THINGS)}"`,
    NEAR: () => `near(${below(9)})`,
    ANYWHERE: () => pick(['"~/home"', '"~/cell"', '"/start"', "p", "this()", "environment()", "NEAR"]),
  };
  const fill = (code) => code.replace(/\b(TEXT|THING|NEAR|ANYWHERE)\b/g, (blank) => fill(blanks[blank]()));
  const trick = () => `pcall(function() ${isArea && random() < 0.5 ? greedyTrick(random) : fill(pick(TRICKS))} end)`;
  const body = (ending = "") => `(...) local p = meet(...) ${trick()} ${some(2, trick)} ${ending} end`;
  const hook = (name) =>
    `function ${name}${body(name === "long" ? fill("return TEXT") : pick(["", "", fill("return false, TEXT")]))}`;
  const behaviour = () => `${PRELUDE}
    function tick${body()}
    exports.poke = function${body()}
    ${HOOKS.filter(() => random() < 0.35)
      .map(hook)
      .join("\n")}
    ${some(3, () => `add_action("${pick(VERBS)}", ${pick(["nil", `"${pick(NAMES)}"`])}, function${body()})`)}
    ${some(1, () => `every(${5 + below(20)}, "tick")`)}
    ${some(1, () => fill(`add_item("${pick(NAMES)}", TEXT)`))}`;
  const thing = (own, kept) => {
    const name = pick([own, own, pick(NAMES)]);
    return `set_name("${name}", {"${own}", "${pick(NAMES)}"}) set_short("${pick(["a ", ""])}${name}")
      set_fields{container = ${own === "box"}, fixed = ${random() < 0.2}${isArea ? ", value = math.random(30), gold = 9" : ""}}
      ${some(1, () => `add_object("${kept}", {respawn = 4})`)} ${behaviour()}`;
  };
  const stock = () => THINGS.filter(() => random() < 0.7).map((path) => `add_object("${path}")`);
  const room = (exits) => `${exits} ${stock().join(" ")} ${behaviour()}`;
  return {
    [`${folder}/home`]: room('add_exit("out", "/start") add_exit("north", "cell", {door = "gate"})'),
    [`${folder}/cell`]: room('add_exit("south", "home", {door = "gate"})'),
    [`${folder}/pit`]: room('set_virtual() assert(room_key() ~= "4")'),
    [`${folder}/fieldsets/maze`]: 'fieldset{rooms = {"~/pit"}, time_limit = 30}',
    [`${folder}/items/a`]: thing("toy", "~/items/c"),
    [`${folder}/items/b`]: thing("box", "~/items/a"),
    [`${folder}/items/c`]: thing("box", "~/npcs/a"),
    [`${folder}/npcs/a`]: thing("imp", "~/items/a"),
    [`${folder}/npcs/b`]: thing("imp", "~/items/b"),
  };
}
