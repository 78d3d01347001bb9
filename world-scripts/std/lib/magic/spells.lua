-- The standard spells and skills. One without `classes` is only for creatures, items and healers.
local complete = require("declaring").complete
local spells = {}

local function spell(name, options) spells[name] = complete(name, options) end

-- The feature declares each one's command.
local function skill(name, options)
  options.is_skill = true
  spell(name, options)
end

local function utility(name) return function(...) return require("utility")[name](...) end end
local function lasting(seconds, modifiers) return {seconds = seconds, modifiers = modifiers} end

-- Harm
spell("magic missile", {classes = {mage = 1}, mana = 5, damage = "2d4"})
spell("chill touch", {classes = {mage = 3}, mana = 8, damage = "2d5", effect = lasting(60, {strength = -2})})
spell("burning hands", {classes = {mage = 5}, damage = "3d6"})
spell("lightning bolt", {classes = {mage = 9, cleric = 14}, mana = 15, damage = "4d8"})
spell("fireball", {classes = {mage = 15}, mana = 20, damage = "6d8", per_level = 1.5})
spell("acid blast", {classes = {mage = 22}, mana = 25, damage = "6d10", per_level = 2})
spell("cause light", {classes = {cleric = 1}, mana = 6, damage = "1d8"})
spell("earthquake", {classes = {cleric = 8}, mana = 15, damage = "2d8", target = "foes"})
spell("flamestrike", {classes = {cleric = 16}, mana = 20, damage = "6d8"})
spell("harm", {classes = {cleric = 22}, mana = 30, damage = "8d8", per_level = 1.5})
spell("fire breath", {damage = "4d8", per_level = 2, target = "foes"})

-- Healing
spell("cure light", {classes = {cleric = 1}, mana = 8, heals = "1d8+2"})
spell("cure serious", {classes = {cleric = 6}, mana = 14, heals = "2d8+6"})
spell("cure critical", {classes = {cleric = 12}, mana = 20, heals = "3d8+12"})
spell("heal", {classes = {cleric = 20}, mana = 45, heals = 100})
spell("cure poison", {classes = {cleric = 4}, mana = 5, cures = {"poison"}})
spell("cure blindness", {classes = {cleric = 5}, mana = 5, cures = {"blindness"}})
spell("remove curse", {classes = {cleric = 11}, mana = 5, cures = {"curse", "weaken"}})
spell("refresh", {restores = "2d8+10"})

-- Wards and blessings
spell("armor", {classes = {cleric = 2, mage = 4}, effect = lasting(600, {armor = 10})})
spell("bless", {classes = {cleric = 3}, effect = lasting(600, {accuracy = 2, damage = 1, resistance = 2})})
spell("shield", {classes = {mage = 8}, mana = 12, effect = lasting(600, {armor = 10, evasion = 2})})
spell("stone skin", {classes = {mage = 17}, mana = 20, target = "self", effect = lasting(600, {armor = 25})})
spell("protection", {classes = {cleric = 9}, mana = 15, effect = lasting(600, {protection = 15, resistance = 1})})
spell("sanctuary", {classes = {cleric = 18}, mana = 60, effect = lasting(120, {protection = 50})})
spell("giant strength", {classes = {mage = 7}, mana = 15, effect = lasting(600, {strength = 4})})
spell("haste", {classes = {mage = 14}, mana = 30, effect = lasting(120, {speed = 50, dexterity = 2})})
spell("invisibility", {classes = {mage = 4}, effect = lasting(300, {invisible = 1})})
spell("infravision", {classes = {mage = 3}, mana = 5, effect = lasting(600, {infravision = 1})})

-- Afflictions
spell("sleep", {classes = {mage = 2}, mana = 12, target = "foe", effect = lasting(60, {asleep = 1})})
spell("poison", {classes = {cleric = 7, mage = 10}, target = "foe",
                 effect = {seconds = 45, every = 6, damage = "1d3", modifiers = {strength = -2}}})
spell("blindness", {classes = {cleric = 6, mage = 11}, target = "foe", effect = lasting(60, {accuracy = -10, armor = -10, blind = 1})})
spell("weaken", {classes = {mage = 6}, target = "foe", effect = lasting(120, {strength = -4})})
spell("curse", {classes = {cleric = 13}, mana = 15, target = "foe", effect = lasting(300, {accuracy = -2, resistance = -4})})
spell("dispel magic", {classes = {mage = 12, cleric = 15}, mana = 15, target = "foe", cast = utility("dispel")})

-- Travel and knowledge
spell("word of recall", {classes = {cleric = 10, mage = 13}, target = "self", cast = utility("recall")})
spell("teleport", {classes = {mage = 10}, mana = 25, target = "self", cast = utility("teleport")})
spell("identify", {classes = {mage = 6, cleric = 10}, target = "item", cast = utility("identify")})

skill("kick", {classes = {warrior = 1, monk = 1, ranger = 3}, cooldown = 8, damage = "1d6"})
skill("bash", {classes = {warrior = 3}, cooldown = 20, damage = "1d4", per_level = 0.5, effect = lasting(3, {stunned = 1})})
skill("trip", {classes = {rogue = 1, ranger = 1}, cooldown = 15, damage = "1d3", effect = lasting(8, {armor = -15, accuracy = -5})})

return spells
