-- A player's side of a fight. The creature's side is in /std/lib/creature.
-- Edition 2
local rules = require("../lib/area_rules")
local stats = require("../lib/stats")
local harm = require("../lib/harm")
local suffering = require("../lib/suffering")

local me = this()

local function foe_here()
  local foe = me:attribute("foe")
  return foe and foe:environment() == environment() and foe or nil
end

local function stop()
  me:set_attribute("foe", nil)
end

-- Runs once a round, until there is nobody to fight.
function swing()
  local foe = foe_here()
  if not foe or environment():get("safe") or foe.kind == "player" and harm.why_not(foe) then
    state.swinging = nil
    cancel("swing")
    return stop()
  end
  local stands, landed = harm.strike(foe)
  if not stands and me:attribute("foe") == foe then stop() end
  if landed then stats.practice(me, "fighting") end
end

-- Gives true if the rounds have only now begun.
local function engage(foe)
  me:set_attribute("foe", foe)
  if state.swinging then return false end
  state.swinging = true
  every_ticks(rules.ROUND, "swing")
  return true
end

-- A spell, a pet or a partner may have struck the last blow.
on("kill", function(player, creature)
  if player:attribute("foe") == creature then stop() end
end)

on("fight_joined", function(player, foe)
  if not foe_here() then engage(foe) end
end)

local will_fight, why_not = harm.will_fight, harm.why_not
local is_rival, suffer = suffering.is_rival, suffering.suffer

local function attack(player, foe)
  if environment():get("safe") then return tell(player, phrase("kill-safe")) end
  if harm.is_helpless(player) then return tell(player, phrase("effect-helpless")) end
  if foe == foe_here() then return tell(player, phrase("kill-already")) end
  if fire("attack", player, foe) then return end
  tell(player, phrase("kill-done", {foe = rules.title(foe)}))
  local seen = phrase("kill-seen", {player = player.name, foe = rules.title(foe)})
  if foe.kind == "player" then
    tell(foe, phrase("creature-attacks", {creature = player.name}))
    require("../lib/rivals").tell_others(environment(), player, foe, seen)
  else
    say(player, seen)
  end
  -- Only a fresh fight opens with a blow, so typing faster wins nothing.
  if engage(foe) then swing() end
end

command("kill", {aliases = {"k", "attack", "fight", "hit"}, pattern = "SOMEONE [with TEXT]"}, function(player, foe)
  local why = why_not(foe)
  if why then return decline(why) end
  attack(player, foe)
end, will_fight)

on("attack_ordered", function(player, foe)
  local why = why_not(foe)
  if why then tell(player, why) else attack(player, foe) end
end)

command("consider", {pattern = "SOMEONE [with TEXT]"}, function(player, foe)
  local why = why_not(foe)
  if why then return decline(why) end
  local lead = rules.number(foe, "level") - stats.get(player, "level")
  local verdict = not rules.is_real(foe) and "practice" or lead > 3 and "deadly" or lead > 0 and "dangerous"
    or lead > -3 and "fair" or "easy"
  tell(player, phrase("consider-" .. verdict, {foe = rules.Title(foe)}))
end, will_fight)

command("flee", function(player)
  local foe = foe_here()
  if not foe then return decline(phrase("flee-needless")) end
  if harm.is_helpless(player) then return tell(player, phrase("effect-helpless")) end
  stop()
  tell(player, phrase("flee-started"))
  if harm.escape() then return tell(player, phrase("flee-done")) end
  engage(foe)
  tell(player, phrase("flee-failed"))
end)

command("loot", function(player, rest)
  if not match("corpse", environment()) then return decline(phrase("loot-none")) end
  if rest ~= "" and not is_among(rest, phrase_words("words-corpse")) then return instead("get all from " .. rest) end
  for _, corpse in ipairs{match("all corpse", environment())} do
    if #corpse:contents() > 0 then return instead("get all from corpse") end
  end
  tell(player, phrase("loot-empty"))
end)

add_menu("kill", function(_, thing) return will_fight(thing) and not environment():get("safe") and phrase("kill-menu") end)
add_menu("consider", function(_, thing) return will_fight(thing) and phrase("consider-menu") end)
add_menu("flee", function(player, thing)
  local foe = foe_here()
  return foe and (thing == player or thing == foe or thing == environment()) and phrase("flee-menu")
end)

on("blow", function(player, attacker, _, how)
  how = how or {}
  if not rules.is_real(attacker) or attacker:environment() ~= environment() then return end
  if is_rival(attacker) and why_not(attacker) then return end
  -- In an area anything may strike, such as a trap, which cannot be struck back.
  local is_new = attacker ~= player and attacker ~= player:attribute("foe")
  if is_new and (rules.counts(attacker) or harm.will_fight(attacker)) and not foe_here() then engage(attacker) end
  if not how.harmless then suffer(attacker, how) end
end)

on("retreat", function(player, from)
  local foe = player:attribute("foe")
  stop()
  if foe and rules.is_real(foe) and foe:environment() == from and not harm.is_helpless(foe) then
    suffer(foe, {parting = true})
  end
end)

-- Death costs a tenth of one's gold, which stays with the corpse.
local function die(player, killer)
  stop()
  tell(player, phrase("death-done"))
  say(player, phrase("death-seen", {player = player.name}))
  if fire("death", player, killer) then return end
  local lost = stats.get(player, "gold") // 10
  if lost > 0 and pcall(player.add, player, "gold", -lost) then
    call(clone("/std/items/corpse"), "fill", player.name, lost)
    tell(player, phrase("death-gold", {amount = lost}))
  end
  -- One who dies in the start room never leaves it, and would be killed again each round.
  for _, ob in ipairs(environment() == start_room() and environment():contents() or {}) do
    if rules.counts(ob) and will_fight(ob) then pcall(call, ob, "forgive", player) end
  end
  stop()
  move(player, start_room())
  stats.heal(player, math.max(1, stats.get(player, "maxhp") // 2))
  tell(player, phrase("death-woken"))
end

local dying = false

on("hurt", function(player, cause)
  if player.kind ~= "player" or dying or stats.get(player, "hp") > 0 then return end
  dying = true
  finally(function() dying = false end)
  die(player, cause)
end)
