-- All of the spells and skills, who knows them, and how they are named.
local effects = require("../effects")
local book = {all = require("declaring").spells}

local UNPRACTICED, PER_PRACTICE = 70, 15

for name, spell in pairs(require("spells")) do
  if book.all[name] == nil then book.all[name] = spell end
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
    if spell and wanted(spell) then list[#list + 1], levels[spell] = spell, book.level_for(player, spell) or math.huge end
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
