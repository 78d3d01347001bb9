-- Mana, spells and skills, with the classes, items and teachers that go with them. It needs features/effects.
-- The plugin that inherits this declares the world's own with `spell` and `skill`. The work is done in /std/lib/magic.
needs_edition(2, {"/std/lib/creature", "/std/plugins/combat", "/std/plugins/healing", "/std/plugins/character"})
local classes = require("../classes")
local declaring = require("../magic/declaring")
local mana = require("../magic/mana")
local lazy = require("../lazy")
local casting = lazy("/std/lib/magic/casting")
local devices = lazy("/std/lib/magic/devices")
local healers = lazy("/std/lib/magic/healers")
local training = lazy("/std/lib/magic/training")

for name, mp in pairs{mage = 10, cleric = 8} do
  classes[name] = classes[name] or setmetatable({mp = mp}, {__index = function(_, key)
    if key == "about" then return phrase("class-about", {class = name}) end
  end})
end
command("class", {aliases = {"classes"}}, function(player, rest) require("../choosing").choose(player, rest) end)

-- Without options, each takes away the spell or skill of that name.
function spell(name, options) declaring.spell(declaring.check(name, options), options) end
function skill(name, options) declaring.skill(declaring.check(name, options), options) end

-- Mana

for event, fill in pairs{login = false, totals_changed = false, class = true, level = true} do
  on(event, function(player) mana.measure(player, fill) end)
end
on("rest_round", mana.regain)
on("score_shown", function(player) tell(player, "  " .. phrase("mana-score", mana.of(player))) end)

function mana_return() mana.regain(this()) end

-- Spells and skills

command("cast", {aliases = {"c"}}, function(player, rest) return casting.cast(player, rest) end)
command("spells", {pattern = ""}, function(player) casting.list(player) end)
add_menu("spells", function(player, thing) return thing == player and player.class and phrase("spells-menu") end)
trigger("spell_invoke", function() return true end, function(...) casting.invoke(...) end)

-- Items

for _, verb in ipairs{"recite", "zap", "brandish"} do
  command(verb, function(player, rest) return devices.command(player, verb, rest) end)
  add_menu(verb, function(player, thing)
    return thing:environment() == player and devices.suits(thing, verb) and phrase(verb .. "-menu")
  end)
end
on("dosed", function(player, _, _, powers) return powers.spells and devices.dose(player, powers) end)

-- Teachers, trainers and healers

command("practice", {aliases = {"practise"}}, function(player, rest) return training.practice(player, rest) end)
command("train", function(player, rest) return training.train(player, rest) end)
command("heal", function(player, rest) return healers.heal(player, rest) end)
on("level", function(player) training.announce(player) end)
add_menu("train", function(player, thing) return thing == player and training.teacher("trains") and phrase("train-menu") end)
add_menu("practice", function(player, thing) return thing == player and training.teacher("teaches") and phrase("practice-menu") end)
add_menu("heal", function(player, thing) return thing == player and healers.here() and phrase("heal-menu") end)

for _, name in ipairs{"kick", "bash", "trip"} do declaring.command(name) end

-- The owner learns of this at the first login, and not when some spell first leaves an effect.
on("login", function()
  if not has_handler("effect_apply") then
    error('magic needs effects; turn them on with a plugin that inherits "/std/lib/features/effects"', 0)
  end
end)

add_help("magic")
