-- All of /std/lib/rules, and what granted areas add to it. The two are apart because a world may have its own copy
-- of that file, which knows only the world and homes.
local plain = require("rules")
local granted_area, needs_edition = granted_area, needs_edition -- in case the script that uses this has globals of these names
local rules = setmetatable({}, {__index = plain})

-- The granted area that it belongs to, if any. What is an area's counts within that area's budget.
rules.area = granted_area

-- Whether it is the world's or an area's. What lies under /home counts for nothing.
function rules.is_real(ob)
  return plain.counts(ob) or granted_area(ob) ~= nil
end

-- Whether it is the world's, and so is taken at its word.
function rules.counts(ob)
  return plain.counts(ob) and not granted_area(ob)
end

-- Whether it is an area's, and this object is not in one of that area's rooms.
function rules.is_abroad(ob)
  return granted_area(ob) ~= nil and granted_area(ob) ~= granted_area(environment() or "/")
end

-- An area cannot change a player, so it asks: see area_requests.lua. Gives nil if that is refused.
function rules.ask(player, request, ...)
  if not granted_area(this()) then return end
  needs_edition(2, {"/std/lib/character"})
  local answered, result = pcall(call, player, "area_request", request, ...)
  if answered then return result end
end

-- A number from a field of something real, or else 0. An area's is never below 0.
function rules.number(ob, key)
  if not granted_area(ob) then return plain.number(ob, key) end
  return math.max(0, math.tointeger(math.floor(tonumber((plain.field(ob, key))) or 0)) or 0)
end

-- Rolls the dice that something real gave.
function rules.roll_for(ob, dice)
  return granted_area(ob) and require("area_dice")(dice) or plain.roll(dice)
end

return rules
