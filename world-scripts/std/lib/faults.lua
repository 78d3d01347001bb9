-- Finds the slips in what an author has declared. Each function gives what is wrong, or nil.
local faults = {}

local STACKING = {refresh = true, extend = true, stack = true, keep = true}
local EFFECT_KEYS = "name seconds modifiers every damage heals stacking most group starts ends"
local RUNNING_KEYS = "left stacks due source area like" -- what the rules add to an effect

-- `known` and `unlisted` are keys with spaces between them. Only the first are suggested.
function faults.keys(given, known, unlisted)
  local allowed = (" %s %s "):format(known, unlisted or "")
  for key in pairs(given) do
    if not allowed:find(" " .. tostring(key) .. " ", 1, true) then
      return "there is no option " .. tostring(key) .. "; the options are " .. known:gsub(" ", ", ")
    end
  end
end

-- `...` are the keys that hold dice, if they are given at all.
function faults.dice(given, ...)
  for _, key in ipairs{...} do
    local dice = given[key] or 0
    if not (tonumber(dice) or tostring(dice):lower():gsub(" ", ""):find("^%d*d%d+[+-]?%d*$")) then
      return key .. ' should be a number or dice such as "2d4+1"'
    end
  end
end

function faults.effect(effect)
  if type(effect) ~= "table" or type(effect.name) ~= "string" then return "an effect is a table with a name" end
  if not STACKING[effect.stacking or "refresh"] then return "stacking should be refresh, extend, stack or keep" end
  for _, key in ipairs{"seconds", "every", "most"} do
    local value = effect[key] or 1
    if type(value) ~= "number" or not (value > 0) then return key .. " should be a number above 0" end
  end
  if type(effect.modifiers or {}) ~= "table" then return "modifiers should be a table, such as {armor = 5}" end
  for stat, amount in pairs(effect.modifiers or {}) do
    if type(stat) ~= "string" or not math.tointeger(amount) then return "modifiers should be whole numbers, by stat" end
  end
  if (effect.damage or effect.heals) and not effect.every then return "damage and heals need every, in seconds" end
  return faults.keys(effect, EFFECT_KEYS, RUNNING_KEYS) or faults.dice(effect, "damage", "heals")
end

return faults
