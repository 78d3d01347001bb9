-- Potions, scrolls, wands and staves: items with the field `spells`.
local rules = require("../area_rules")
local lazy = require("../lazy")
local book = lazy("/std/lib/magic/book")
local working = lazy("/std/lib/magic/working")
local devices = {}

local TYPES = {recite = "scroll", zap = "wand", brandish = "staff"}
local MOST_AREA_SPELLS = 3 -- in one item

local function spells_in(names, area)
  local spells = {}
  for at, name in ipairs(type(names) == "table" and names or {names}) do
    if area and at > MOST_AREA_SPELLS then break end
    spells[#spells + 1] = book.get_for(area, name)
  end
  return spells
end

local function level_of(spell_level, level)
  return math.max(1, tonumber(spell_level) or tonumber(level) or 1)
end

-- The player has swallowed something.
function devices.dose(player, powers)
  local level = level_of(powers.spell_level, powers.level)
  for _, spell in ipairs(spells_in(powers.spells, powers.area)) do
    if spell.target ~= "item" then working.work(spell, player, level, powers.area) end
  end
end

-- Takes a charge, or the scroll itself. Gives whether there was one, and whether that was the last.
local function spend(item, verb)
  if item:environment() ~= this() then return false end
  if verb == "recite" or (rules.field(item, "charges") or 1) == 1 then return destroy(item), verb ~= "recite" end
  return rules.number(item, "charges") > 0 and item:add("charges", -1) >= 0
end

local function use(player, verb, item, words)
  local about = {player = player.name, thing = rules.title(item), level = rules.number(item, "level")}
  if about.level > (player:get("level") or 1) then return tell(player, phrase("wear-level", about)) end
  if rules.is_abroad(item) then return tell(player, phrase("area-too-far", {thing = rules.Title(item)})) end
  local area = rules.area(item)
  local spells = spells_in(rules.field(item, "spells"), area)
  local level = level_of(rules.field(item, "spell_level"), about.level)
  if #spells == 0 then return tell(player, phrase("device-spent", about)) end
  -- The first spell decides what the words may name. One of another sort finds its own target.
  local aimed, why = working.aim(spells[1], words, verb == "brandish")
  if not aimed then return why and tell(player, why) end
  local spent, last = spend(item, verb)
  if not spent then return tell(player, phrase("device-spent", about)) end
  tell(player, phrase(verb .. "-done", about))
  say(player, phrase(verb .. "-seen", about))
  for _, spell in ipairs(spells) do
    local targets = spell.target == spells[1].target and aimed or working.aim(spell, "", verb == "brandish")
    for _, target in ipairs(targets or {}) do
      local place = target:environment()
      if place == environment() or place == player then working.work(spell, target, level, area) end
    end
  end
  if last then tell(player, phrase("device-crumbles", {thing = rules.Title(item)})) end
  return true
end

-- Reads `wand`, `wand at rat`, `wand rat` or `rat with wand`; or `rat` or nothing, for the one that is held.
local function read(player, rest, suits)
  local words = {}
  for word in rest:gmatch("%S+") do words[#words + 1] = word end
  local function named(from, to)
    local found = rules.carried(player, table.concat(words, " ", from, to))[1]
    if not found or suits(found) then return found, found end
    for _, other in ipairs(rules.carried(player, "all " .. table.concat(words, " ", from, to))) do
      if suits(other) then return other end
    end
    return nil, found
  end
  for at = 1, math.min(#words - 1, 8) do
    local item = is_among(words[at], phrase_words("words-link-with")) and named(at + 1, #words)
    if item then return item, table.concat(words, " ", 1, at - 1) end
  end
  local unsuited
  for count = math.min(#words, 8), 1, -1 do
    local item, found = named(1, count)
    if item then return item, table.concat(words, " ", count + 1) end
    unsuited = unsuited or found
  end
  if unsuited and not rules.someone(rest) then return nil, nil, unsuited end
  local held = (player:get("equipment") or {}).held
  if held and suits(held) then return held, rest end
  local only
  for _, item in ipairs(contents()) do
    if suits(item) then
      if only then return end
      only = item
    end
  end
  return only, rest
end

function devices.suits(item, verb)
  return item.kind == "item" and rules.field(item, "type") == TYPES[verb]
end

function devices.command(player, verb, rest)
  local item, words, unsuited = read(player, rest, function(each) return devices.suits(each, verb) end)
  if unsuited then return decline(phrase("device-cannot", {thing = rules.Title(unsuited), type = TYPES[verb]})) end
  if not item then return decline(phrase(verb .. "-what")) end
  if not rules.is_real(item) then return decline(phrase("eat-make-believe", {thing = rules.Title(item)})) end
  require("casting").when_ready(player, function() return use(player, verb, item, words) end)
end

return devices
