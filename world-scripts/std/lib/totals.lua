-- Adds up this player's or creature's modifiers into the field `effect_totals`, which is all that the rules read.
local rules = require("area_rules")

-- What one point of each attribute is worth.
local ATTRIBUTES = {
  strength = {damage = 0.5, accuracy = 0.5},
  dexterity = {armor = 2, evasion = 1},
  constitution = {maxhp = 3},
  intelligence = {maxmp = 5},
  wisdom = {resistance = 1, maxmp = 2},
}

local function sum(active)
  local me, totals = this(), {}
  local function add(modifiers, times)
    for stat, amount in pairs(type(modifiers) == "table" and modifiers or {}) do
      amount = (tonumber(amount) or 0) * times
      totals[stat] = (totals[stat] or 0) + (amount < 0 and math.ceil(amount) or math.floor(amount))
    end
  end
  add(me:get("modifiers"), 1)
  add(me:get("trained"), 1)
  local of_areas = {}
  for _, effect in pairs(active) do
    if effect.area then of_areas[#of_areas + 1] = effect.modifiers else add(effect.modifiers, effect.stacks) end
  end
  for _, item in pairs(me.kind == "player" and require("gear").worn(me) or {}) do
    if rules.counts(item) then add(rules.field(item, "modifiers"), 1)
    elseif rules.area(item) then of_areas[#of_areas + 1] = rules.field(item, "modifiers") end
  end
  if #of_areas > 0 then add(require("area_effects").modifiers(me, of_areas), 1) end
  for attribute, worth in pairs(ATTRIBUTES) do
    if totals[attribute] then add(worth, totals[attribute]) end
  end
  return totals
end

-- Clients' bars read the field `maxhp`, so that field itself moves, by as much as its total has.
local function fields_for(active, totals)
  local me = this()
  local fields = {effects = active, effect_totals = totals}
  local before = (me:get("effect_totals") or {}).maxhp or 0
  if (totals.maxhp or 0) == before then return fields end
  local stats = require("stats")
  local base = stats.get(me, "maxhp") - before
  fields.maxhp = math.max(1, base + (totals.maxhp or 0))
  totals.maxhp = fields.maxhp - base
  if me.kind == "player" then fields.hp = math.min(stats.get(me, "hp"), fields.maxhp) end
  return fields
end

-- For a player this is one step, so a crash cannot leave a bonus behind.
local function save(active, add_up)
  local me = this()
  if me.kind ~= "player" then
    for key, value in pairs(fields_for(active, add_up(active))) do me:set(key, value) end
    return
  end
  repeat
    local revision = me:get("revision")
    local fields = fields_for(active, add_up(active))
    fields.revision = (revision or 0) + 1
    local _, why = dialog(me).exchange{expect = {revision = revision or false}, set = fields}
  until why ~= "denied"
  fire("totals_changed", me)
end

return {
  -- Saves the effects with their totals.
  save = function(active) save(active, sum) end,

  -- For a world that has turned the feature off. The effects stay, and count again if it comes back.
  clear = function() save(this():get("effects") or {}, function() return {} end) end,
}
