-- A fight by std's own rules of dice, fields, armor and titles. The fighters are tables, since lua5.3 has no objects.
local rules = require("/std/lib/rules")

local function get(fighter, key) return fighter.fields[key] end

local function fighter(short, fields)
  return {kind = "player", short = short, fields = fields, wounds = 0, get = get}
end

local function strike(attacker, target)
  local damage = rules.roll(rules.field(attacker, "damage")) + rules.number(attacker, "level") // 2
  local dealt = rules.soften(damage, rules.number(target, "armor"))
  target.wounds = target.wounds + dealt
  if target.wounds >= rules.number(target, "maxhp") then target.wounds = 0 end
  return rules.Title(attacker) .. " hits " .. rules.title(target) .. " for " .. dealt .. "."
end

return function()
  local knight = fighter("a knight in dented mail.", {level = 8, maxhp = 90, armor = 40, damage = "2d6+3"})
  local troll = fighter("the bridge troll", {level = 10, maxhp = 140, armor = 15, damage = "3d8"})
  local lines = {}
  for _ = 1, 1200 do
    lines[#lines + 1] = strike(knight, troll)
    lines[#lines + 1] = strike(troll, knight)
  end
  return #lines
end
