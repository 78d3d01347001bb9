-- Mana, spells and skills, with the classes, items and teachers that go with them. It needs features/effects.
-- The plugin that inherits this declares the world's own with `spell` and `skill`.
needs_edition(2, {"/std/lib/creature", "/std/plugins/combat", "/std/plugins/healing", "/std/plugins/character"})
local rules = require("../area_rules")
local classes = require("../classes")
local book = require("../magic/book")

for name, mp in pairs{mage = 10, cleric = 8} do
  classes[name] = classes[name] or setmetatable({mp = mp}, {__index = function(_, key)
    if key == "about" then return phrase("class-about", {class = name}) end
  end})
end
command("class", {aliases = {"classes"}}, function(player, rest) require("../choosing").choose(player, rest) end)

inherit("magic/mana")
inherit("magic/casting")
inherit("magic/devices")
inherit("magic/training")
inherit("magic/healers")
inherit("magic/spells")

-- A creature casts by this event, at no cost. What would harm goes at the target, and what would help goes to
-- the target only if `kindly` is set, and otherwise to the creature itself.
trigger("spell_invoke", function() return true end, function(creature, target, _, order)
  if not rules.is_real(creature) then return end
  local spell = book.get(order.spell)
  local working = require("../magic/working")
  if not book.is_hostile(spell) and not order.kindly then target = creature end
  if order.kindly and working.is_needless(spell, target, rules.area(creature)) then return end
  local targets = spell.target == "foes" and order.foes or {target}
  working.proclaim(spell, spell.target ~= "foes" and target or nil)
  for _, each in ipairs(targets) do working.work(spell, each, rules.number(creature, "level")) end
end)

add_help("magic")
