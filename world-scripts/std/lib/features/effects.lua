-- Timed and worn modifiers, and `affects`. It runs in whoever is affected; scripts use /std/lib/effects.
needs_edition(2, {"/std/lib/stats", "/std/lib/gear", "/std/lib/creature", "/std/plugins/combat", "/std/plugins/healing"})
local lazy = require("../lazy")
local rules = lazy("/std/lib/area_rules")
local effects = lazy("/std/lib/effects")
local totals = lazy("/std/lib/totals")

local function active() return this():get("effects") or {} end

local function report(effect, moment)
  local about = {effect = effects.title(effect.name), id = effect.name:gsub(" ", "_"), who = rules.Title(this())}
  if this().kind ~= "player" then return emit(phrase("effect-" .. moment .. "-seen", about)) end
  tell(this(), effect[moment] or phrase("effect-" .. moment, about))
end

-- `edit(all)` changes the table of effects, and `ending(effect)` picks those that are over.
local function change(edit, ending)
  local ended = {}
  lock("effects", function()
    local all = active()
    local edited = edit and edit(all)
    for _, name in ipairs(rules.keys(all)) do
      if ending and ending(all[name]) then ended[#ended + 1], all[name] = all[name], nil end
    end
    if edited or #ended > 0 then totals.save(all) elseif edit then this():set("effects", all) end
  end)
  for _, effect in ipairs(ended) do
    report(effect, "ends")
    fire("effect_ended", this(), nil, nil, effect)
  end
end

local function keep_time()
  if not this():attribute("effects_at") then this():set_attribute("effects_at", now()) end
  every_ticks(rules.ROUND, "effects_pulse")
end

local function combine(old, new)
  new.left, new.stacks, new.due = new.seconds, 1, old and old.due or new.every
  if not old then return new end
  if new.stacking == "keep" then return old end
  if new.stacking == "stack" then new.stacks = math.min(old.stacks + 1, new.most or 5) end
  if not (old.left and new.left) then new.left = nil
  elseif new.stacking == "extend" then new.left = math.min(old.left + new.left, new.seconds * (new.most or 5))
  else new.left = math.max(old.left, new.left) end
  return new
end

local function is_real(who) return rules.is_real(who) end

local function apply(_, source, _, effect)
  local fault = require("../faults").effect(effect)
  if fault then error(fault, 0) end
  effect.source = source
  keep_time()
  change(function(all)
    all[effect.name] = combine(all[effect.name], effect)
    return true
  end, function(other) return effect.group and other.group == effect.group and other.name ~= effect.name end)
  keep_time() -- a pulse may have found nothing to do meanwhile
  report(effect, "starts")
end

trigger("effect_apply", is_real, apply)

on("dosed", function(player, _, _, powers)
  local effect = powers.effect
  if powers.area then effect = require("../area_effects").confine(powers.area, effect) end
  if effect then apply(player, player, nil, effect) end
end)

trigger("effect_remove", is_real, function(_, _, _, which)
  change(nil, function(effect)
    if which.area and which.area ~= effect.area then return false end
    if which.stat then return (effect.modifiers or {})[which.stat] end
    if which.source then return effect.source == which.source end
    if which.name then return effect.name == which.name or effect.group == which.name or effect.like == which.name end
    return effect.left
  end)
end)

on("death", function(who)
  if who.kind == "player" then change(nil, function(effect) return effect.left end) end
end)

local function recount(who)
  if not is_real(who) then return end
  lock("effects", function() totals.save(active()) end)
end

on("modifiers_changed", recount)
on("login", function(player)
  if player:get("effect_totals") or player:get("equipment") or player:get("modifiers") then recount(player) end
  if next(active()) then keep_time() end
end)

local function has_lapsed(effect) return effect.area and require("../area_effects").has_lapsed(effect) end

local function tick(effect)
  local me = this()
  if effect.heals then
    local points = rules.roll(effect.heals) * effect.stacks
    if me.kind == "player" then require("../stats").heal(me, points) else pcall(call, me, "mend", points) end
  end
  if effect.damage then
    local how = {what = effects.title(effect.name), magical = true, by = effect.source}
    if not require("../harm").deal(me, rules.roll(effect.damage) * effect.stacks, how) then return end
  end
  fire("effect_ticked", me, effect.source, nil, effect)
end

-- The time of the last pulse is an attribute, which a logout forgets. So time away does not count.
function effects_pulse()
  local me, due = this(), {}
  local passed = now() - (me:attribute("effects_at") or now())
  if passed > 60 then passed = 0 end -- the server was down
  me:set_attribute("effects_at", now())
  change(function(all)
    for _, name in ipairs(rules.keys(all)) do
      local effect = all[name]
      effect.left = effect.left and effect.left - passed
      effect.due = effect.every and (effect.due or effect.every) - passed
      if effect.due and effect.due <= 0 then
        effect.due, due[#due + 1] = math.max(0, effect.due + effect.every), effect
      end
    end
  end)
  if #due > 0 then sleep(0.15) end -- lets this round's blows land first
  for _, effect in ipairs(due) do
    if active()[effect.name] and not has_lapsed(effect) then tick(effect) end
  end
  change(nil, function(effect) return effect.left and effect.left <= 0 or has_lapsed(effect) end)
  for _, effect in pairs(active()) do
    if effect.left or effect.every then return end
  end
  cancel("effects_pulse")
  me:set_attribute("effects_at", nil)
end

command("affects", {aliases = {"effects", "affected"}, pattern = ""}, function(player)
  tell(player, require("../affects").sheet(player))
end)

add_menu("affects", function(player, thing) return thing == player and phrase("affects-menu") end)
add_panel(phrase("affects-title"), {"effects"}, function(player)
  if next(active()) then return table.concat(require("../affects").lines(player), "\n") end
end)
