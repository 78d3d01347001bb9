-- The spells and skills that this plugin has declared, who knows them, and how they are named.
local effects = require("../effects")
local book = {all = {}}

local OPTIONS = "classes mana cooldown target damage heals restores per_level effect cures cast about"
local IS_OPTION = {}
for option in OPTIONS:gmatch("%S+") do IS_OPTION[option] = true end
local TARGETS = {foe = true, foes = true, friend = true, self = true, item = true}
local UNPRACTICED, PER_PRACTICE = 70, 15

local function fault_in(spell)
  if type(spell) ~= "table" then return "its options should be a table" end
  for key in pairs(spell) do
    if not IS_OPTION[key] then
      return "there is no option " .. key .. "; the options are " .. OPTIONS:gsub(" ", ", ")
    end
  end
  if spell.target and not TARGETS[spell.target] then return "target should be foe, foes, friend, self or item" end
  for class, level in pairs(spell.classes or {}) do
    if type(class) ~= "string" or type(level) ~= "number" then return "classes should be levels, such as {mage = 3}" end
  end
end

-- For the standard spells, which every player loads at a top level, where there is no time to check them all.
function book.define(name, spell)
  if spell.effect then spell.effect.name = spell.effect.name or name end
  spell.name = name
  spell.target = spell.target or spell.damage and "foe" or "friend"
  spell.mana = spell.mana or spell.is_skill and 0 or 10
  book.all[name] = spell
end

-- Without options, it takes the spell away.
function book.declare(name, spell, is_skill)
  name = name:lower()
  book.all[name] = nil
  if spell == nil then return end
  local fault = fault_in(spell)
  if not fault and spell.effect then
    spell.effect.name = spell.effect.name or name
    fault = effects.fault(spell.effect)
  end
  if fault then error(name .. ": " .. fault, 3) end
  spell.is_skill = is_skill
  book.define(name, spell)
end

function book.get(name)
  return book.all[tostring(name):lower()] or error("there is no spell called " .. tostring(name), 0)
end

-- As `get`, for a name that the world or an area gave. An area's gives nil if it is unknown or has a `cast` of its own.
function book.get_for(area, name)
  if not area then return book.get(name) end
  local spell = book.all[tostring(name):lower()]
  return spell and not spell.cast and spell or nil
end

function book.is_hostile(spell)
  return spell.target == "foe" or spell.target == "foes"
end

-- The level at which the player's class learns it, or nil.
function book.level_for(player, spell)
  local classes = spell.classes or {}
  return classes[player:get("class") or "any"] or classes.any
end

function book.knows(player, spell)
  return (book.level_for(player, spell) or math.huge) <= (player:get("level") or 1)
end

-- The chance in a hundred that it works.
function book.chance(player, spell)
  return math.min(100, UNPRACTICED + PER_PRACTICE * ((player:get("practiced") or {})[spell.name] or 0))
end

-- Those that `wanted` accepts, in the order in which the player learns them.
function book.list(player, wanted)
  local list, levels = {}, {}
  for _, spell in pairs(book.all) do
    if wanted(spell) then list[#list + 1], levels[spell] = spell, book.level_for(player, spell) or math.huge end
  end
  table.sort(list, function(a, b) return levels[a] < levels[b] or levels[a] == levels[b] and a.name < b.name end)
  return list
end

function book.known(player)
  return book.list(player, function(spell) return book.knows(player, spell) end)
end

local function count_words(text) return select(2, text:gsub("%S+", "")) end

-- The one of these that the words name, in the world's language or in English, and whether they name it in full.
function book.pick(words, spells)
  local names, owners = {}, {}
  words = words:gsub("[\"']", "")
  for _, spell in ipairs(spells) do
    for _, name in ipairs{effects.title(spell.name), spell.name} do
      if is_among(words, {name}) then return spell, true end
      -- Otherwise `bless b` would be all name, and leave nothing for Bob.
      if count_words(words) <= count_words(name) then names[#names + 1], owners[#names + 1] = name, spell end
    end
  end
  return owners[#names > 0 and match_list(words, names) or 0], false
end

-- Reads `'cure light' bob`, `cure light bob` or `cu l bob`. Gives the spell, and the words after its name.
function book.read(player, text)
  local function is_spell(spell) return not spell.is_skill end
  local all = book.list(player, is_spell)
  local known = book.list(player, function(spell) return is_spell(spell) and book.knows(player, spell) end)
  local function pick(words)
    local any, whole = book.pick(words, all)
    return whole and any or book.pick(words, known) or any
  end
  local _, quoted, rest = text:match("^([\"'])(.-)%1%s*(.*)$")
  if quoted then return pick(quoted), rest end
  local words = {}
  for word in text:gmatch("%S+") do words[#words + 1] = word end
  for count = math.min(#words, 4), 1, -1 do
    local spell = pick(table.concat(words, " ", 1, count))
    if spell then return spell, table.concat(words, " ", count + 1) end
  end
end

return book
