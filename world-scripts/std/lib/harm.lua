-- Harm that this object does to a player or a creature. Every blow and spell goes through `harm.deal`.
local rules = require("rules")
local phrase = phrase -- in case the script that uses this has a global of that name
local harm = {}

local total = rules.total

local function shake_off(stat)
  if total(this(), stat) <= 0 then return end
  spawn(function() fire("effect_remove", this(), nil, nil, {stat = stat}) end)
end

function harm.is_helpless(who)
  if total(who, "asleep") > 0 or total(who, "stunned") > 0 then return true end
  -- Only a world that has sleepers loads the library.
  local may_sleep = who.kind == "player" and who:attribute("slumber") or rules.field(who, "starts_asleep")
  return may_sleep and require("sleeping").is_asleep(who) or false
end

local function sees_invisible()
  return this():get("sees_invisible") or total(this(), "sees_invisible") > 0
end

-- Whether this creature is aware of someone with whom it has no quarrel yet.
function harm.notices(who)
  if harm.is_helpless(this()) or total(this(), "charmed") > 0 then return false end
  return total(who, "invisible") <= 0 or sees_invisible()
end

function harm.will_fight(ob)
  return ob.kind == "npc" and rules.field(ob, "maxhp") and not rules.field(ob, "peaceful")
end

-- Whether this player and another may fight to the death here. That is never so in a builder's home or a safe room,
-- within a party, or during or just after a duel between the two.
function harm.may_kill(other)
  local me, room = this(), environment()
  if other == me or not rules.is_real(room) or room:get("safe") then return false end
  if not fire("pvp", me, other, nil, {pvp = room:get("pvp"), is_start = room == start_room()}) then return false end
  for _, member in ipairs(party_of(me)) do
    if member == other then return false end
  end
  return me:attribute("duel") ~= other and me:cache("truce") ~= other
end

-- Why this player may not attack the target, by any means. Nil if they may.
function harm.why_not(target)
  if target.kind == "player" then
    if this():attribute("duel") == target or harm.may_kill(target) then return end
    return phrase("kill-player")
  end
  if not harm.will_fight(target) then return phrase("kill-peaceful", {foe = rules.Title(target)}) end
end

-- The damage of one ordinary blow.
function harm.roll(attacker)
  if attacker.kind ~= "player" then
    return rules.roll_for(attacker, rules.field(attacker, "damage") or 1) + total(attacker, "damage")
  end
  local dice, bonus = require("gear").damage(attacker)
  return rules.roll(dice) + bonus
end

-- In the target's VM: what gets through its armor and its wards. It does not wait.
function harm.absorb(damage, armor, how)
  if how.harmless then return 0 end
  shake_off("asleep")
  if this():get("starts_asleep") then spawn(require("sleeping").wake, this()) end
  if this().kind ~= "player" then armor = armor + total(this(), "armor") end
  return rules.soften(damage * (1 - math.min(90, total(this(), "protection")) / 100), how.magical and 0 or armor)
end

-- Gives whether the target is still there to fight, and whether it took the blow. In `how`, `what` names a spell or
-- the like, `magical` ignores armor, `harmless` only starts the fight, and `by` is who has the credit.
function harm.deal(target, damage, how)
  if not rules.is_real(this()) then return true, false end
  how = how or {}
  if target ~= this() then shake_off("invisible") end
  if target.kind == "player" then
    how.damage = damage
    if rules.area(this()) then rules.ask(target, "blow", how) else fire("blow", target, this(), nil, how) end
    return target:environment() == environment(), true
  end
  -- A builder's creature must not be able to keep the player waiting. One in a home teaches nothing.
  if not rules.counts(target) then
    send(target, "hit", damage, how)
    return true, rules.is_real(target)
  end
  local answered, stands = pcall(call, target, "hit", damage, how)
  return answered and stands, answered
end

-- Each point of `speed` is one chance in a hundred of a blow more, or of one fewer.
local function blows_this_round()
  if harm.is_helpless(this()) then return 0 end
  local blows, chance = 1 + total(this(), "speed") // 100, total(this(), "speed") % 100
  return chance > 0 and math.random(100) <= chance and blows + 1 or blows
end

-- One round of ordinary blows. Gives what `deal` does.
function harm.strike(target)
  local landed = false
  for _ = 1, blows_this_round() do
    local damage = harm.roll(this())
    local can_miss = rules.counts(this()) and rules.counts(target)
    local aim = {accuracy = total(this(), "accuracy"), sees_invisible = sees_invisible()}
    local missed = can_miss and fire("blow_aimed", target, this(), nil, aim)
    local stands, taken = harm.deal(target, missed and 0 or damage, {harmless = missed})
    landed = landed or taken and not missed
    if not stands then return false, landed end
  end
  return true, landed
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
