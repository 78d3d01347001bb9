-- Harm that this object does to a player or a creature. Every blow and spell goes through `harm.deal`.
local rules = require("area_rules")
local phrase, has_handler, needs_edition = phrase, has_handler, needs_edition -- in case the script has such globals
local harm = {}

local NONE = {}
local me = this()
local gear = me.kind == "player" and require("gear") -- A creature has none.

-- What effects add to each stat. A builder's word is checked first.
function harm.totals(who)
  local totals = has_handler("effect_apply") and rules.field(who, "effect_totals")
  if not totals or rules.counts(who) then return totals or NONE end
  local checked = {}
  for stat, amount in pairs(rules.is_real(who) and type(totals) == "table" and totals or NONE) do
    checked[stat] = type(amount) == "number" and math.tointeger(amount) or nil
  end
  return checked
end

local function has(totals, stat) return (totals[stat] or 0) > 0 end

local function shake_off(stat)
  spawn(function() fire("effect_remove", me, nil, nil, {stat = stat}) end)
end

local function is_overcome(totals) return totals ~= NONE and (has(totals, "asleep") or has(totals, "stunned")) end

-- Only a world that has sleepers loads the library.
local function is_dozing(who)
  if who.kind == "player" then return has_handler("roused") and who:attribute("slumber") ~= nil end
  return rules.field(who, "starts_asleep") and require("sleeping").is_asleep(who) or false
end

function harm.is_helpless(who)
  return is_overcome(harm.totals(who)) or is_dozing(who)
end

local function sees_invisible(totals)
  return has(totals, "sees_invisible") or me:get("sees_invisible")
end

-- Whether this creature is aware of someone with whom it has no quarrel yet.
function harm.notices(who)
  local totals = harm.totals(me)
  if is_overcome(totals) or is_dozing(me) or has(totals, "charmed") then return false end
  return not has(harm.totals(who), "invisible") or sees_invisible(totals)
end

function harm.will_fight(ob)
  return ob.kind == "npc" and rules.field(ob, "maxhp") and not rules.field(ob, "peaceful")
end

-- Why this player may not attack the target, by any means. Nil if they may.
function harm.why_not(target)
  if target.kind == "player" then
    if me:attribute("duel") == target or require("rivals").may_kill(target) then return end
    return phrase("kill-player")
  end
  if not harm.will_fight(target) then return phrase("kill-peaceful", {foe = rules.Title(target)}) end
end

-- The damage of one ordinary blow.
function harm.roll(attacker, totals)
  if attacker.kind ~= "player" then
    return rules.roll_for(attacker, rules.field(attacker, "damage") or 1) + ((totals or harm.totals(attacker)).damage or 0)
  end
  local dice, bonus = gear.damage(attacker, totals)
  return rules.roll(dice) + bonus
end

-- What this object's effects make of a blow's damage, and of its armor. A player's armor includes them already.
local function ward(damage, armor)
  local totals = me:get("effect_totals") or NONE
  if has(totals, "asleep") then shake_off("asleep") end
  if totals.protection then damage = damage * (1 - math.min(90, totals.protection) / 100) end
  return damage, me.kind == "player" and armor or armor + (totals.armor or 0)
end

-- In the target's VM: what gets through its armor and its wards. It does not wait.
function harm.absorb(damage, armor, how)
  if how.harmless then return 0 end
  if has_handler("effect_apply") then damage, armor = ward(damage, armor) end
  return rules.soften(damage, how.magical and 0 or armor)
end

local function deliver(target, damage, how)
  if target.kind == "player" then
    how = how or {}
    how.damage = damage
    if rules.area(me) then
      needs_edition(2, {"/std/plugins/combat"})
      rules.ask(target, "blow", how)
    else
      fire("blow", target, me, nil, how)
    end
    return true, true
  end
  -- A builder's creature must not be able to keep the player waiting. One in a home teaches nothing.
  if not rules.counts(target) then
    send(target, "hit", damage, how)
    return true, rules.is_real(target)
  end
  local answered, stands = pcall(call, target, "hit", damage, how)
  return answered and stands, answered
end

-- Gives whether the target is still there to fight, and whether it took the blow. In `how`, `what` names a spell or
-- the like, `magical` ignores armor, `harmless` only starts the fight, and `by` is who has the credit.
function harm.deal(target, damage, how)
  if not rules.is_real(me) then return true, false end
  if target ~= me and has(harm.totals(me), "invisible") then shake_off("invisible") end
  local stands, taken = deliver(target, damage, how)
  return stands and (target.kind ~= "player" or target:environment() == environment()), taken
end

-- Each point of `speed` is one chance in a hundred of a blow more, or of one fewer.
local function blows_at(speed)
  local blows, chance = 1 + speed // 100, speed % 100
  return chance > 0 and math.random(100) <= chance and blows + 1 or blows
end

local function misses(target, totals)
  if not (rules.counts(me) and rules.counts(target)) then return false end
  return fire("blow_aimed", target, me, nil, {accuracy = totals.accuracy or 0, sees_invisible = sees_invisible(totals)})
end

-- A second blow at a player who has gone lands on nobody.
local function strike_with(totals, target)
  local landed = false
  if is_overcome(totals) then return true, false end
  if has(totals, "invisible") then shake_off("invisible") end
  for _ = 1, blows_at(totals.speed or 0) do
    local damage = harm.roll(me, totals)
    local missed = misses(target, totals)
    local stands, taken = deliver(target, missed and 0 or damage, missed and {harmless = true} or nil)
    landed = landed or taken and not missed
    if not stands then return false, landed end
  end
  return true, landed
end

-- One round of ordinary blows, from one who is awake and real. Gives what `deal` does.
function harm.strike(target)
  if has_handler("effect_apply") then return strike_with(me:get("effect_totals") or NONE, target) end
  if has_handler("blow_aimed") then return strike_with(NONE, target) end
  return deliver(target, harm.roll(me, NONE))
end

-- Leaves by any open exit to a room that `allows` accepts, and gives whether it could.
function harm.escape(allows)
  local exits = environment():exits()
  local ways = rules.keys(exits)
  while #ways > 0 do
    local way = table.remove(ways, math.random(#ways))
    if (not allows or allows(exits[way])) and go(way) then return true end
  end
  return false
end

return harm
