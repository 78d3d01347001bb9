-- Small things that all the rules need.
local rules = {}

rules.ROUND = 3 -- ticks from one blow to the next

-- What lies under /home is a builder's, and counts for nothing.
function rules.counts(ob)
  return ob.path:sub(1, 6) ~= "/home/"
end

-- A field of something that may be destroyed at any moment. Then it is nil.
function rules.field(ob, key)
  local exists, value = pcall(ob.get, ob, key)
  if exists then return value end
end

-- A number from a field of something that counts, or else 0.
function rules.number(ob, key)
  return rules.counts(ob) and math.floor(tonumber((rules.field(ob, key))) or 0) or 0
end

-- Rolls dice such as "2d4+1". A plain number is itself.
function rules.roll(dice)
  if tonumber(dice) then return math.floor(tonumber(dice)) end
  local count, sides, bonus = tostring(dice):lower():gsub(" ", ""):match("^(%d*)d(%d+)([+-]?%d*)$")
  if not count then error("damage should be a number or dice such as 2d4+1, not " .. tostring(dice), 0) end
  local total = tonumber(bonus) or 0
  if tonumber(sides) == 0 then return total end
  for _ = 1, tonumber(count) or 1 do total = total + math.random(tonumber(sides)) end
  return total
end

-- What is left of a blow. 50 armor halves it, and something always gets through.
function rules.soften(damage, armor)
  return math.max(1, math.floor(damage * 50 / (50 + math.max(0, armor)) + 0.5))
end

-- How a sentence names something, and how it does at its start.
function rules.title(ob)
  return (ob.short:gsub("%.$", ""))
end

function rules.Title(ob)
  return (rules.title(ob):gsub("^%l", string.upper))
end

function rules.keys(t)
  local keys = {}
  for key in pairs(t) do keys[#keys + 1] = key end
  table.sort(keys)
  return keys
end

-- The things in a player's hands that the words mean.
function rules.carried(player, words)
  local found = {}
  for _, ob in ipairs{match(words, player)} do
    if ob:environment() == player then found[#found + 1] = ob end
  end
  return found
end

-- The player or NPC here that the words mean, though a carried thing may have the same name.
function rules.someone(words)
  if words:lower() == "me" or words:lower() == "self" then return this() end
  for _, ob in ipairs{match(words, environment()), match("all " .. words, environment())} do
    if ob.kind == "player" or ob.kind == "npc" then return ob end
  end
end

-- Changes a player's field safely while others may be changing it too. `change(old)` gives
-- the new value, or nil to leave it, and may give the terms of an exchange to go with it.
-- If another change gets in first, `revision` has moved on, and it starts again.
function rules.update(player, key, change)
  if not rules.counts(this()) then return false, "denied" end
  while true do
    local revision = player:get("revision")
    local value, terms = change(player:get(key))
    if value == nil then return false end
    terms = terms or {}
    terms.expect = {revision = revision or false}
    terms.set = {[key] = value, revision = (revision or 0) + 1}
    local done, why = dialog(player).exchange(terms)
    if why ~= "denied" then return done, why end
  end
end

return rules
