-- The limits on what an area's effects and worn things do to a player. Nothing that an area gives is trusted.
local rules = require("area_rules")
local area_effects = {}

local STATS = {"damage", "armor", "accuracy", "evasion", "resistance", "maxhp", "maxmp",
               "strength", "dexterity", "constitution", "intelligence", "wisdom"}
local LONGEST, MOST_EFFECTS = 600, 5

local function within(amount, least, most)
  return type(amount) == "number" and amount == amount and math.floor(math.max(least, math.min(most, amount))) or nil
end

-- The sum of these sets of modifiers, held to the player's level.
function area_effects.modifiers(player, sets)
  local most, sum = 2 + (player:get("level") or 1) // 2, {}
  for _, stat in ipairs(STATS) do
    for _, set in ipairs(sets) do
      local amount = type(set) == "table" and within(set[stat], -most, most)
      sum[stat] = amount and (sum[stat] or 0) + amount or sum[stat]
    end
    sum[stat] = within(sum[stat], -most, most)
  end
  return sum
end

-- Whether this player has left the area that an effect belongs to.
function area_effects.has_lapsed(effect)
  local room = environment()
  return room ~= nil and rules.area(room) ~= effect.area
end

-- What this player takes of an area's effect, or nil. Its name has the area's in it, so it cannot pass for the world's.
function area_effects.confine(area, asked)
  if type(asked) ~= "table" or type(asked.name) ~= "string" or not asked.name:find("^[%w _'\x80-\xFF-]+$") then return end
  if #asked.name > 40 then return end
  local every = within(asked.every, rules.ROUND, LONGEST)
  -- The dice are rolled once, since an area's may make no sense.
  local function dice(given) return every and given and require("area_dice")(given) or nil end
  local effect = {
    name = ("%s (%s)"):format(require("effects").title(asked.name), area:sub(2)), area = area, like = asked.name,
    seconds = within(asked.seconds, 1, LONGEST) or LONGEST, modifiers = area_effects.modifiers(this(), {asked.modifiers}),
    every = every, damage = dice(asked.damage), heals = dice(asked.heals),
    starts = type(asked.starts) == "string" and #asked.starts <= 400 and asked.starts or nil,
  }
  local others = 0
  for name, other in pairs(this():get("effects") or {}) do
    if other.area and name ~= effect.name then others = others + 1 end
  end
  if others < MOST_EFFECTS and not area_effects.has_lapsed(effect) then return effect end
end

return area_effects
