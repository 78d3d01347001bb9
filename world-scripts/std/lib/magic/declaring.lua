-- The spells and skills that this plugin declares. The standard ones join them when `book` is first needed.
local classes = require("../classes")
local faults = require("../faults")
local declaring = {}

local OPTIONS = "classes mana cooldown target damage heals restores per_level effect cures cast about"
local TYPES = {classes = "table", effect = "table", cures = "table", cast = "function", about = "string"}
local TARGETS = {foe = true, foes = true, friend = true, self = true, item = true}

local function fault_in(name, spell)
  if type(spell) ~= "table" then return "its options should be a table" end
  for key, wanted in pairs(TYPES) do
    if spell[key] and type(spell[key]) ~= wanted then return key .. " should be a " .. wanted end
  end
  for _, key in ipairs{"mana", "cooldown", "per_level"} do
    if type(spell[key] or 0) ~= "number" or (spell[key] or 0) < 0 then return key .. " should be a number, 0 or more" end
  end
  if (spell.mana or 0) % 1 ~= 0 then return "mana should be a whole number" end
  if spell.target and not TARGETS[spell.target] then return "target should be foe, foes, friend, self or item" end
  for class, level in pairs(spell.classes or {}) do
    if type(class) ~= "string" or type(level) ~= "number" then return "classes should be levels, such as {mage = 3}" end
    if class ~= "any" and not classes[class] then return "there is no class " .. class end
  end
  if spell.effect then spell.effect.name = spell.effect.name or name end
  return faults.keys(spell, OPTIONS) or faults.dice(spell, "damage", "heals", "restores")
    or spell.effect and faults.effect(spell.effect)
end

-- Blames a slip on the line of the world's plugin. Gives the name as it is kept.
function declaring.check(name, spell)
  if type(name) ~= "string" then error('the name comes first, as in spell("zap", {mana = 5})', 3) end
  local fault = spell ~= nil and fault_in(name:lower(), spell)
  if fault then error(name .. ": " .. fault, 3) end
  return name:lower()
end

-- Fills in the defaults.
function declaring.complete(name, spell)
  if spell.effect then spell.effect.name = spell.effect.name or name end
  spell.name = name
  spell.target = spell.target or spell.damage and "foe" or "friend"
  spell.mana = spell.mana or spell.is_skill and 0 or 10
  return spell
end

declaring.spells = {} -- by name, with false for one that is taken away

function declaring.spell(name, spell)
  declaring.spells[name] = spell and declaring.complete(name, spell) or false
end

local commanded = {}

-- A skill's name is its command.
function declaring.command(name, about)
  if commanded[name] then return end
  commanded[name] = true
  local help = about and {usage = phrase("skill-usage", {verb = name}), help = about}
  command(name, help or {}, function(player, rest) return require("casting").use_skill(player, name, rest) end)
end

function declaring.skill(name, skill)
  if skill then
    skill.is_skill = true
    declaring.command(name, skill.about)
  end
  declaring.spell(name, skill)
end

return declaring
