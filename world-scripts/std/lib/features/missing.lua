-- A chance that an ordinary blow misses. It runs in the target, player or creature.
needs_edition(2, {"/std/lib/creature", "/std/plugins/combat"})
local rules = require("../area_rules")
local harm = require("../harm")
local effects = require("../effects")

local UNSEEN = 10 -- the evasion of a target that its attacker cannot see

-- In a hundred. `edge` is the attacker's accuracy and level, less the target's evasion and level.
-- The plugin that inherits this may define its own.
function hit_chance(edge, attacker, target)
  return math.max(25, math.min(98, 85 + 2 * edge))
end

local function level_of(who) return tonumber(who.level) or 1 end

trigger("blow_aimed", function(target, attacker, _, blow)
  if harm.is_helpless(target) then return false end
  local evasion = rules.number(target, "evasion") + effects.total(target, "evasion")
  if effects.total(target, "invisible") > 0 and not blow.sees_invisible then evasion = evasion + UNSEEN end
  local chance = hit_chance(blow.accuracy + level_of(attacker) - evasion - level_of(target), attacker, target)
  return chance < 100 and math.random(100) > chance
end, function(target, attacker)
  tell(attacker, phrase("miss-done", {foe = rules.title(target)}))
  tell(target, phrase("miss-suffered", {foe = rules.Title(attacker)}))
end)
