-- What a player wears and wields, and what good it does.
-- Edition 2
local rules = require("area_rules")
local stats = require("stats")
local totals_of = require("totals_of")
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
  local read, things = parse(worn and "WORN..." or "CARRIED...", words, player)
  return read and things or {}
end

-- With no item, empties the slot.
function gear.put(player, slot, item)
  rules.update(player, "equipment", function(equipment)
    equipment = equipment or {}
    equipment[slot] = item
    return equipment
  end)
  fire("modifiers_changed", player)
end

-- No budget pays for an area's arms, so what one adds to a blow or to armor is held to its user's level.
local function held_to_level(player, item, amount)
  return rules.area(item) and math.min(amount, 8 + 2 * stats.get(player, "level")) or amount
end

function gear.armor(player, totals)
  totals = totals or totals_of(player)
  local armor = 3 * stats.rank(player, "dodging", totals) + (totals.armor or 0)
  for _, item in pairs(gear.worn(player)) do
    armor = armor + held_to_level(player, item, rules.number(item, "armor"))
  end
  return armor
end

-- The dice, and what is added to them. An area's dice are rolled already.
function gear.damage(player, totals)
  totals = totals or totals_of(player)
  local weapon = (player:get("equipment") or {}).weapon
  local dice = weapon and rules.is_real(weapon) and weapon:environment() == player and rules.field(weapon, "damage")
  if dice and rules.area(weapon) then dice = held_to_level(player, weapon, rules.roll_for(weapon, dice)) end
  local bonus = stats.get(player, "level") // 2 + stats.rank(player, "fighting", totals) + (totals.damage or 0)
  return dice or FISTS, bonus
end

return gear
