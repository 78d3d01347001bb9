-- What a spell does, and to whom, whether it comes from a player, a creature or an item. The caster is this().
local rules = require("../area_rules")
local stats = require("../stats")
local harm = require("../harm")
local effects = require("../effects")
local book = require("book")
local working = {}

local function resists(target, level)
  if target == this() then return false end
  local resistance = rules.number(target, "resistance") + effects.total(target, "resistance")
  local chance = math.min(90, 15 + 3 * (rules.number(target, "level") - level) + 2 * resistance)
  return chance > 0 and math.random(100) <= chance
end

local function amount(spell, dice, level)
  return rules.roll(dice) + math.floor(level * (spell.per_level or 1))
end

local function heal(target, points)
  if target.kind ~= "player" then return pcall(rules.counts(target) and call or send, target, "mend", points) end
  local health = stats.heal(target, points)
  tell(target, phrase("spell-healed", {health = health, hp = stats.get(target, "hp"), maxhp = stats.get(target, "maxhp")}))
end

-- What lasts of a spell that a player works for an area is held to the area's limits.
local function leave_for_area(spell, target, area)
  for _, name in ipairs(spell.cures or {}) do fire("effect_remove", target, this(), nil, {name = name, area = area}) end
  if spell.effect then fire("dosed", target, nil, nil, {effect = spell.effect, area = area}) end
end

-- `area` is given if the spell comes from an area's item or healer. Then it touches only players and that area's creatures.
function working.work(spell, target, level, area)
  if area and target.kind ~= "player" and rules.area(target) ~= area then return end
  if area then level = math.min(level, stats.get(this(), "level")) end
  local hostile = book.is_hostile(spell)
  local resisted = hostile and not spell.is_skill and resists(target, level)
  local sleeps = spell.effect and (spell.effect.modifiers or {}).asleep and not resisted
  if spell.damage or hostile and target ~= this() and not sleeps then
    local damage = spell.damage and amount(spell, spell.damage, level) // (resisted and 2 or 1) or 0
    local how = {what = effects.title(spell.name), magical = not spell.is_skill, harmless = not spell.damage}
    if not harm.deal(target, damage, how) then return end
    if target ~= this() and this().kind == "player" then fire("fight_joined", this(), target) end
  end
  if resisted then
    if spell.damage then return end
    tell(target, phrase("spell-resisted-self"))
    return tell(this(), phrase("spell-resisted", {who = rules.Title(target)}))
  end
  if not rules.is_real(target) then return end
  if spell.heals then heal(target, amount(spell, spell.heals, level)) end
  if spell.restores and target.kind == "player" and rules.counts(this()) then
    require("mana").add(target, amount(spell, spell.restores, level))
    tell(target, phrase("mana-restored", {mp = target:get("mp"), maxmp = target:get("maxmp")}))
  end
  if area and target.kind == "player" then return leave_for_area(spell, target, area) end
  for _, name in ipairs(spell.cures or {}) do effects.remove(target, name) end
  if spell.effect then effects.apply(target, spell.effect) end
  if spell.cast and not area and rules.counts(this()) then spell.cast(this(), target, level) end
end

-- Whether a helpful spell would do nothing for a player. An area's cures only that area's effects.
function working.is_needless(spell, player, area)
  if spell.cast or spell.damage or spell.effect and not effects.find(player, spell.effect.name) then return false end
  if spell.heals and stats.get(player, "hp") < stats.get(player, "maxhp") then return false end
  if spell.restores and (player:get("mp") or 0) < (player:get("maxmp") or 0) then return false end
  for _, name in ipairs(spell.cures or {}) do
    for _, effect in pairs(player:get("effects") or {}) do
      local is_named = effect.name == name or effect.group == name or effect.like == name
      if is_named and (not area or effect.area == area) then return false end
    end
  end
  return true
end

-- Tells the others here.
function working.proclaim(spell, target)
  local about = {who = rules.Title(this()), spell = effects.title(spell.name), skill = spell.is_skill or false}
  if not target or target == this() then return say(this(), phrase("cast-seen", about)) end
  about.target = rules.title(target)
  tell(target, phrase("cast-seen-at-you", about))
  require("../rivals").tell_others(environment(), this(), target, phrase("cast-seen-at", about))
end

function working.everyone(wanted)
  local found = {}
  for _, ob in ipairs(environment():contents()) do
    if ob.kind ~= "item" and wanted(ob) then found[#found + 1] = ob end
  end
  return found
end

local function foes_for(spell, named, widely)
  if environment():get("safe") then return nil, phrase("kill-safe") end
  local foes
  if widely or spell.target == "foes" then
    foes = working.everyone(function(ob) return ob ~= this() and not harm.why_not(ob) end)
    if #foes == 0 then return nil, phrase("cast-no-foes") end
  else
    local foe = named or this():attribute("foe")
    if not foe or foe:environment() ~= environment() then return nil, phrase("cast-at-whom") end
    local why = foe == this() and phrase("cast-not-self") or harm.why_not(foe)
    if why then return nil, why end
    foes = {foe}
  end
  local allowed = {}
  for _, foe in ipairs(foes) do
    if not fire("attack", this(), foe) then allowed[#allowed + 1] = foe end
  end
  return #allowed > 0 and allowed or nil
end

-- The targets that this player's words give the spell; `widely` means all here whom it suits.
-- Otherwise nil, and why not unless a plugin has claimed the attack.
function working.aim(spell, words, widely)
  local me, named = this(), nil
  if words ~= "" or spell.target == "item" then
    if words == "" then return nil, phrase("cast-on-what") end
    local read, found = parse(spell.target == "item" and "at|on CARRIED" or "at|on SOMEONE", words, me)
    if not read then return nil, found end
    named = found
  end
  if book.is_hostile(spell) then return foes_for(spell, named, widely) end
  if spell.target == "self" and named and named ~= me then return nil, phrase("cast-only-self") end
  if named and not rules.is_real(named) then return nil, phrase("eat-make-believe", {thing = rules.Title(named)}) end
  if widely and spell.target == "friend" then return working.everyone(function(ob) return ob.kind == "player" end) end
  return {named or me}
end

return working
