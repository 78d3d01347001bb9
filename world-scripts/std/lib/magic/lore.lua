-- Those of features/more_magic's spells that need more than numbers.
local rules = require("../area_rules")
local effects = require("../effects")
local harm = require("../harm")
local lore = {}

local FAR = 3 -- rooms
local COMMITTED = 350 -- the `alignment` at which someone is good, or below zero evil

local function side_of(who)
  local alignment = rules.number(who, "alignment")
  return alignment >= COMMITTED and "good" or alignment <= -COMMITTED and "evil" or "neutral"
end

local function unaffected(caster, target) tell(caster, phrase("spell-no-effect", {who = rules.Title(target)})) end

-- The neutral take half.
local function smite(side)
  return function(caster, target, level)
    local share = side_of(target) == side and 1 or side_of(target) == "neutral" and 0.5
    if not share then return unaffected(caster, target) end
    local damage = math.floor((rules.roll("4d8") + 2 * level) * share)
    harm.deal(target, damage, {what = effects.title("dispel " .. side), magical = true})
  end
end

lore.smite_evil, lore.smite_good = smite("evil"), smite("good")

function lore.know_alignment(caster, target)
  tell(caster, phrase("spell-aura", {who = rules.Title(target), aura = side_of(target)}))
end

function lore.cancel(_, target) effects.remove(target) end

function lore.reveal()
  for _, ob in ipairs(environment():contents()) do
    local invisible = ob.kind ~= "item" and effects.total(ob, "invisible") or 0
    if invisible > 0 then effects.apply(ob, {name = "faerie fog", seconds = 300, modifiers = {invisible = -invisible}}) end
  end
end

function lore.identify(...) require("utility").identify(...) end

function lore.farsight(caster) tell(caster, require("../scanning")(FAR)) end

function lore.peek(caster, target)
  local titles = {}
  for _, item in ipairs(target:contents()) do titles[#titles + 1] = rules.is_real(item) and rules.title(item) or nil end
  tell(caster, phrase(#titles > 0 and "peek-done" or "peek-nothing", {who = rules.Title(target), things = table.concat(titles, ", ")}))
end

-- Only from creatures, so that a duel costs nobody their gold.
function lore.steal(caster, target)
  local gold = target.kind == "npc" and rules.number(target, "gold") // 4 or 0
  if gold < 1 or not swap(target, {gold = gold}, caster, {}) then unaffected(caster, target) end
end

local function create(path, is_carried)
  return function(caster)
    local thing = clone(path, is_carried and caster or nil)
    tell(caster, phrase("spell-creates", {thing = rules.Title(thing)}))
  end
end

lore.create_food = create("/std/items/loaf", true)
lore.create_light = create("/std/items/glimmer", true)
lore.create_spring = create("/std/items/spring")

-- Raises a field to `full`, or else to what the thing was made with.
local function renew(item, key, full)
  full = full or blueprint(item.path).fields[key]
  if not full or rules.number(item, key) >= full then return unaffected(this(), item) end
  item:set(key, full)
  tell(this(), phrase("spell-fills", {thing = rules.Title(item)}))
  return true
end

-- A drink that heals or has powers is more than water.
function lore.create_water(caster, item)
  local is_plain = item:get("type") == "drink" and not (item:get("heals") or item:get("spells") or item:get("effect"))
  if is_plain then renew(item, "servings", item:get("holds")) else unaffected(caster, item) end
end

function lore.recharge(caster, item)
  if item:get("recharged") then return unaffected(caster, item) end
  if renew(item, "charges") then item:set("recharged", true) end
end

-- A thing takes one enchantment, of a point for each ten levels.
local function enchant(kind, stats)
  return function(caster, item, level)
    if item:get("type") ~= kind or item:get("enchanted") then return unaffected(caster, item) end
    local modifiers = item:get("modifiers") or {}
    for stat, step in pairs(stats) do modifiers[stat] = (modifiers[stat] or 0) + step * (1 + level // 10) end
    item:set("enchanted", true)
    item:set("modifiers", modifiers)
    fire("modifiers_changed", caster)
    tell(caster, phrase("spell-aura", {who = rules.Title(item), aura = "magic"}))
  end
end

lore.enchant_weapon = enchant("weapon", {accuracy = 1, damage = 1})
lore.enchant_armor = enchant("armor", {armor = 2})

local function can_charm(ob, level) return harm.will_fight(ob) and rules.number(ob, "level") <= level end

-- A player has one charmed creature at a time, and cannot charm their way out of a fight.
-- A staff names no creature, so it takes the first that it can.
function lore.charm(caster, target, level)
  if target == caster then target = require("working").everyone(function(ob) return can_charm(ob, level) end)[1] or caster end
  local old = caster:attribute("charmed")
  local is_able = can_charm(target, level) and not caster:attribute("foe")
  if not is_able or environment():get("safe") or fire("attack", caster, target) then return unaffected(caster, target) end
  if old and old ~= target and old:exists() then effects.remove(old, "charm person") end
  caster:set_attribute("charmed", target)
  effects.apply(target, {name = "charm person", seconds = 60 + 10 * level, every = 3, modifiers = {charmed = 1}})
end

-- In the charmed creature.
function lore.obey(master)
  if not master:environment() or master:attribute("foe") == this() then return effects.remove(this(), "charm person") end
  require("../serving").heel(master)
  require("../serving").fight_for(master)
end

local function has_aura(ob, aura)
  if not rules.counts(ob) then return false end
  if aura == "invis" then return ob.kind ~= "item" and ob ~= this() and effects.total(ob, "invisible") > 0 end
  if ob.kind ~= "item" then return side_of(ob) == aura end
  local spells = rules.field(ob, "spells")
  if aura == "magic" then return spells or rules.field(ob, "modifiers") end
  return aura == "poison" and is_among("poison", type(spells) == "table" and spells or {spells})
end

local sensed = {}

-- In the player: points out what has come within reach since the last look.
function lore.detect(aura)
  local before, near = sensed[aura] or {}, {}
  for _, things in ipairs{environment():contents(), contents()} do
    for _, ob in ipairs(things) do
      near[ob] = true
      if not before[ob] and has_aura(ob, aura) then tell(this(), phrase("spell-aura", {who = rules.Title(ob), aura = aura})) end
    end
  end
  sensed[aura] = near
end

return lore
