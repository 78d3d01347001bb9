-- Tables: items are copied from templates, pass through a bag, and have their bonuses added up with pairs.
local TEMPLATES = {
  {name = "helm", slot = "head", weight = 4, bonus = {armor = 3, wisdom = 1}},
  {name = "sword", slot = "weapon", weight = 6, bonus = {damage = 5, speed = -1, strength = 1}},
  {name = "boots", slot = "feet", weight = 2, bonus = {armor = 1, speed = 2}},
  {name = "ring", slot = "finger", weight = 0, bonus = {mana = 10}},
  {name = "cloak", slot = "back", weight = 3, bonus = {armor = 2, stealth = 4}},
}

local function copy(original)
  local new = {}
  for key, value in pairs(original) do new[key] = type(value) == "table" and copy(value) or value end
  return new
end

local function totals_of(worn)
  local totals = {}
  for _, item in pairs(worn) do
    for stat, amount in pairs(item.bonus) do totals[stat] = (totals[stat] or 0) + amount end
  end
  return totals
end

local function weight_of(bag)
  local weight = 0
  for _, item in ipairs(bag) do weight = weight + item.weight end
  return weight
end

return function()
  local bag, worn, armor = {}, {}, 0
  for i = 1, 3000 do
    table.insert(bag, copy(TEMPLATES[i * 3 % #TEMPLATES + 1]))
    while weight_of(bag) > 40 do
      local item = table.remove(bag, 1)
      worn[item.slot] = i % 7 > 0 and item or nil
    end
    armor = armor + (totals_of(worn).armor or 0)
  end
  return armor
end
