-- What a player wears and wields, and what good it does.
local rules = require("rules")
local stats = require("stats")
local gear = {}

gear.SLOTS = {"weapon", "shield", "head", "neck", "body", "arms", "hands",
              "waist", "legs", "feet", "cloak", "finger", "wrist", "held"}
local FISTS = "1d3"

-- Items by slot.
function gear.worn(player)
  local equipment, worn = player:get("equipment") or {}, {}
  for slot, item in pairs(equipment) do
    if item:environment() == player then worn[slot] = item end
  end
  return worn
end

function gear.slot_of(player, item)
  for slot, worn in pairs(player:get("equipment") or {}) do
    if worn == item then return slot end
  end
end

-- The carried things that the words mean. Of several alike, it picks one that is worn, or one that is not.
function gear.choose(player, words, worn)
  local items = rules.carried(player, words)
  if #items ~= 1 then return items end
  for _, other in ipairs(rules.carried(player, "all " .. words)) do
    if other.path == items[1].path and (gear.slot_of(player, other) ~= nil) == worn then return {other} end
  end
  return items
end

-- With no item, empties the slot.
function gear.put(player, slot, item)
  rules.update(player, "equipment", function(equipment)
    equipment = equipment or {}
    equipment[slot] = item
    return equipment
  end)
end

function gear.armor(player)
  local armor = 3 * stats.rank(player, "dodging")
  for _, item in pairs(gear.worn(player)) do armor = armor + rules.number(item, "armor") end
  return armor
end

-- The dice, and what is added to them.
function gear.damage(player)
  local weapon = (player:get("equipment") or {}).weapon
  local armed = weapon and rules.counts(weapon) and weapon:environment() == player
  return armed and weapon:get("damage") or FISTS, stats.get(player, "level") // 2 + stats.rank(player, "fighting")
end

return gear
