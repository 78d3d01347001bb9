-- Wounds mend slowly by themselves, faster with rest, and at once with food and drink.
-- Edition 2
local rules = require("../lib/area_rules")
local stats = require("../lib/stats")
local recovery, is_rested = require("../lib/resting").recovery, require("../lib/resting").is_rested

local function mend_a_little(player)
  return stats.heal(player, recovery(player))
end

local function is_whole(player)
  return stats.get(player, "hp") >= stats.get(player, "maxhp")
end

on("hurt", function() every_ticks(15, "mend") end)
on("totals_changed", function(player)
  if not is_whole(player) then every_ticks(15, "mend") end
end)

function mend()
  if not this():attribute("foe") then mend_a_little(this()) end
  if is_whole(this()) then cancel("mend") end
end

local resting = false

command("rest", {pattern = ""}, function(player)
  if resting then return tell(player, phrase("rest-already")) end
  if player:attribute("foe") then return tell(player, phrase("rest-in-fight")) end
  if is_rested(player) then return decline(phrase("rest-needless")) end
  busy()
  tell(player, phrase("rest-started"))
  say(player, phrase("rest-seen", {player = player.name}))
  resting = true
  finally(function()
    resting = false
    tell(player, phrase(is_rested(player) and "rest-done" or "rest-stopped"))
  end)
  repeat
    wait_ticks(rules.ROUND)
    if mend_a_little(player) > 0 then stats.practice(player, "healing") end
    fire("rest_round", player)
  until is_rested(player)
end)

-- It does not wait, so the item cannot change hands between this and `destroy`.
local function in_hand(item)
  for _, held in ipairs(contents()) do
    if held == item then return true end
  end
end

local VERBS = {food = "eat", drink = "drink", potion = "drink"}

-- Gives why not, if it is not something to eat or drink in that way.
local function consume(verb, player, item)
  local about = {player = player.name, thing = rules.title(item)}
  local heals, kind = rules.field(item, "heals"), rules.field(item, "type")
  local servings = rules.counts(item) and rules.number(item, "servings") or 1
  local is_vessel = rules.counts(item) and rules.field(item, "holds")
  local powers = {area = rules.area(item)}
  for _, key in ipairs{"effect", "spells", "spell_level", "level"} do powers[key] = rules.field(item, key) end
  if not in_hand(item) then return tell(player, phrase("thing-gone")) end
  if VERBS[kind] ~= verb then return phrase(verb .. "-cannot", about) end
  if not rules.is_real(item) then return phrase("eat-make-believe", {thing = rules.Title(item)}) end
  if is_vessel and servings < 1 then return phrase("drink-empty", {thing = rules.Title(item)}) end
  local is_only_magic = not heals and (powers.effect or powers.spells)
  if is_only_magic and rules.is_abroad(item) then return phrase("area-too-far", {thing = rules.Title(item)}) end
  if rules.is_abroad(item) then powers = {} end
  heals = rules.roll_for(item, heals or 0)
  local remains = (servings > 1 or is_vessel) and item:add("servings", -1) > 0 or is_vessel
  if not remains and not (in_hand(item) and destroy(item)) then return tell(player, phrase("thing-gone")) end
  if remains then about.thing = phrase("serving-of", about) end
  say(player, phrase(verb .. "-seen", about))
  about.health = stats.heal(player, heals)
  tell(player, phrase(verb .. (about.health > 0 and "-healed" or "-done"), about))
  if powers.effect or powers.spells then fire("dosed", player, nil, nil, powers) end
end

add_menu("rest", function(player, thing) return thing == player and not is_rested(player) and phrase("rest-menu") end)

for _, verb in ipairs{"eat", "drink"} do
  local function suits(item) return VERBS[rules.field(item, "type")] == verb end

  command(verb, {aliases = verb == "drink" and {"quaff"} or nil, pattern = "CARRIED..."}, function(player, items)
    local refusal, used
    for _, item in ipairs(items) do
      local why = consume(verb, player, item)
      refusal, used = refusal or why, used or not why
    end
    if not used then return decline(refusal) end
  end, suits)

  add_menu(verb, function(_, thing) return in_hand(thing) and suits(thing) and phrase(verb .. "-menu") end)
end
