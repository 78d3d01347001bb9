-- The text of `affects`, and of its panel.
local rules = require("rules")
local effects = require("effects")
local affects = {}

local function duration(seconds)
  if seconds >= 120 then return phrase("affects-minutes", {count = math.floor(seconds / 60 + 0.5)}) end
  return phrase("affects-seconds", {count = math.max(1, math.ceil(seconds))})
end

local function listed(modifiers, times)
  local parts = {}
  for _, stat in ipairs(rules.keys(modifiers)) do
    local amount = modifiers[stat] * times
    if amount ~= 0 then parts[#parts + 1] = ("%s %+d"):format(phrase("stat-name", {stat = stat}), amount) end
  end
  return table.concat(parts, ", ")
end

function affects.lines(player)
  local all, lines = player:get("effects") or {}, {}
  for _, name in ipairs(rules.keys(all)) do
    local effect = all[name]
    local modifiers = listed(effect.modifiers or {}, effect.stacks)
    lines[#lines + 1] = phrase(modifiers == "" and "affects-line" or "affects-line-modifiers", {
      effect = effects.title(name) .. (effect.stacks > 1 and " x" .. effect.stacks or ""), modifiers = modifiers,
      time = effect.left and duration(effect.left) or phrase("affects-lasting")})
  end
  return lines
end

function affects.sheet(player)
  local lines = affects.lines(player)
  for at, line in ipairs(lines) do lines[at] = "  " .. line end
  table.insert(lines, 1, phrase(#lines > 0 and "affects-heading" or "affects-none"))
  local totals = listed(player:get("effect_totals") or {}, 1)
  if totals ~= "" then lines[#lines + 1] = phrase("affects-totals", {modifiers = totals}) end
  for _, name in ipairs(rules.keys(player:get("cooldowns") or {})) do
    local left = effects.cooling(player, name)
    if left > 0 then lines[#lines + 1] = phrase("affects-cooling", {name = effects.title(name), time = duration(left)}) end
  end
  return table.concat(lines, "\n")
end

return affects
