-- The feature `magic`, with more spells and skills. A world inherits this in its place.
inherit("magic")
local declaring = require("../magic/declaring")
local spell, skill = declaring.spell, declaring.skill -- These skip the checks, for which a top level has no time.

local function lore(name) return function(...) return require("../magic/lore")[name](...) end end
local function lasting(seconds, modifiers) return {seconds = seconds, modifiers = modifiers} end
local function detecting(modifiers) return {seconds = 900, every = 3, modifiers = modifiers} end

-- Harm
spell("shocking grasp", {classes = {mage = 7}, mana = 12, damage = "4d6"})
spell("colour spray", {classes = {mage = 12}, mana = 15, damage = "4d8", effect = lasting(9, {accuracy = -10})})
spell("energy drain", {classes = {mage = 19}, mana = 30, damage = "3d8", effect = lasting(120, {maxmp = -30})})
spell("chain lightning", {classes = {mage = 25}, mana = 30, damage = "6d8", target = "foes"})
spell("cause serious", {classes = {cleric = 7}, damage = "2d8"})
spell("cause critical", {classes = {cleric = 13}, mana = 15, damage = "4d8"})
spell("call lightning", {classes = {cleric = 18}, mana = 25, damage = "5d8", target = "foes"})
spell("heat metal", {classes = {cleric = 17}, mana = 20, damage = "4d6", effect = lasting(30, {armor = -15})})
spell("demonfire", {classes = {cleric = 30}, mana = 35, damage = "8d10", per_level = 2})
spell("dispel evil", {classes = {cleric = 15}, mana = 15, target = "foe", cast = lore("smite_evil")})
spell("dispel good", {classes = {cleric = 15}, mana = 15, target = "foe", cast = lore("smite_good")})
spell("ray of truth", {classes = {cleric = 32}, mana = 30, target = "foe", cast = lore("smite_evil"), effect = lasting(9, {accuracy = -10})})
spell("holy word", {classes = {cleric = 36}, mana = 100, target = "foes", cast = lore("smite_evil")})
spell("general purpose", {damage = "15d6", per_level = 0})
spell("high explosive", {damage = "15d8", per_level = 0})
for _, element in ipairs{"acid", "frost", "lightning"} do spell(element .. " breath", {damage = "4d8", per_level = 2}) end
spell("gas breath", {damage = "3d8", per_level = 2, target = "foes", effect = {name = "poison", seconds = 30, every = 6, damage = "1d3"}})

-- Afflictions, and their cures
spell("faerie fire", {classes = {cleric = 3, mage = 6}, mana = 5, target = "foe", effect = lasting(120, {armor = -10, evasion = -3})})
spell("slow", {classes = {mage = 20}, mana = 30, target = "foe", effect = lasting(60, {speed = -40})})
spell("plague", {classes = {cleric = 17, mage = 23}, mana = 20, target = "foe",
                 effect = {seconds = 120, every = 12, damage = "2d4", modifiers = {strength = -5}}})
spell("calm", {classes = {cleric = 16}, mana = 30, target = "foes", effect = lasting(9, {speed = -100})})
spell("charm person", {classes = {mage = 20}, mana = 30, cast = lore("charm")})
spell("cure disease", {classes = {cleric = 13}, mana = 20, cures = {"plague"}})
spell("cancellation", {classes = {mage = 18, cleric = 26}, mana = 20, target = "self", cast = lore("cancel")})

-- Wards and making
spell("restore mana", {restores = "2d8+10"})
spell("frenzy", {classes = {cleric = 24}, mana = 30, effect = lasting(300, {accuracy = 4, damage = 4, armor = -10})})
spell("enchant weapon", {classes = {mage = 17}, mana = 100, target = "item", cast = lore("enchant_weapon")})
spell("enchant armor", {classes = {mage = 16}, mana = 100, target = "item", cast = lore("enchant_armor")})
spell("recharge", {classes = {mage = 9, cleric = 26}, mana = 60, target = "item", cast = lore("recharge")})
spell("create food", {classes = {cleric = 5, mage = 10}, target = "self", cast = lore("create_food")})
spell("create water", {classes = {cleric = 3, mage = 8}, mana = 5, target = "item", cast = lore("create_water")})
spell("create spring", {classes = {mage = 14, cleric = 17}, mana = 20, target = "self", cast = lore("create_spring")})
spell("continual light", {classes = {cleric = 4, mage = 6}, target = "self", cast = lore("create_light")})

-- Sight
spell("detect invis", {classes = {mage = 3, cleric = 8}, mana = 5, effect = detecting{sees_invisible = 1}})
spell("faerie fog", {classes = {mage = 14, cleric = 21}, target = "self", cast = lore("reveal")})
spell("farsight", {classes = {mage = 14, cleric = 16}, target = "self", cast = lore("farsight")})
spell("detect magic", {classes = {mage = 2, cleric = 6}, mana = 5, effect = detecting()})
spell("detect evil", {classes = {cleric = 4, mage = 11}, mana = 5, effect = detecting()})
spell("detect good", {classes = {cleric = 4, mage = 11}, mana = 5, effect = detecting()})
spell("detect poison", {classes = {cleric = 7, mage = 15}, mana = 5, effect = detecting()})
spell("know alignment", {classes = {cleric = 9, mage = 12}, cast = lore("know_alignment")})

skill("backstab", {classes = {rogue = 1}, cooldown = 30, damage = "2d6", per_level = 2})
skill("steal", {classes = {rogue = 5}, cooldown = 30, target = "foe", cast = lore("steal")})
skill("peek", {classes = {rogue = 1}, cast = lore("peek")})
skill("lore", {classes = {rogue = 6, warrior = 20}, cooldown = 30, target = "item", cast = lore("identify")})
for name, level in pairs{hide = 1, sneak = 4} do
  skill(name, {classes = {rogue = level}, cooldown = 60, target = "self", effect = lasting(30, {invisible = 1})})
end
skill("dirt", {classes = {rogue = 3, warrior = 3}, cooldown = 20, target = "foe", effect = lasting(9, {accuracy = -10})})
skill("berserk", {classes = {warrior = 18}, cooldown = 300, target = "self", effect = lasting(60, {damage = 4, armor = -10})})

on("effect_ticked", function(_, source, _, effect)
  if effect.name == "charm person" then require("../magic/lore").obey(source) end
  if effect.name:find("^detect ") then require("../magic/lore").detect(effect.name:sub(8)) end
end)
