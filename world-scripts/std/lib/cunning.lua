-- A creature that casts, flees, assists, steals or scavenges, as its fields say: inherit("/std/lib/cunning").
needs_edition(2, {"/std/lib/creature"})
local creature = inherit("creature")
local rules = require("area_rules")
local phrase = phrase -- in case the script that uses this has a global of that name

local IDLE_CHANCE = 10 -- in a hundred, each round, for each thing that it does out of a fight
local MOST_CARRIED, MOST_WORTH = 10, 10 -- for a scavenger

-- It takes the tick only while a player is in its room.
every_ticks(rules.ROUND, "creature_scheme")

local roused = 0

local function rouse()
  roused = roused + 1
  every_ticks(rules.ROUND, "creature_scheme")
end

function on_reload()
  creature.on_reload()
  rouse()
end

function on_arrive(ob)
  if ob.kind == "player" then rouse() end
end

function on_moved() rouse() end

local function field(key) return this():get(key) end
local function chance(percent) return percent >= 100 or math.random(100) <= percent end
local function any(list) return list[math.random(#list)] end
local function about(player) return {creature = rules.Title(this()), player = player and player.name} end

local function invoke(spells, target, order)
  order.spell = any(type(spells) == "table" and spells or {spells})
  if not fire("spell_invoke", this(), target, nil, order) then
    error('to cast, it needs a plugin that inherits "/std/lib/features/magic"', 0)
  end
end

local function fight(foes)
  local health = 100 - 100 * (state.wounds or 0) / field("maxhp")
  if health <= (field("flees") or 0) and chance(50) then
    local area = this().path:match("^/[^/]+/")
    emit(phrase("creature-panics", about()))
    if require("harm").escape(function(room) return room.path:sub(1, #area) == area end) then return end
  end
  if field("casts") and chance(field("cast_chance") or 33) and not environment():get("safe") then
    if not fire("attack", this(), foes[1]) and not state.dead then invoke(field("casts"), foes[1], {foes = foes}) end
  end
end

-- Creatures keep no feud with each other, so this is one round of blows.
local function set_upon(other)
  if environment():get("safe") or not require("harm").will_fight(other) then return end
  emit(phrase("creature-strikes", {creature = rules.Title(this()), other = rules.title(other)}))
  require("harm").strike(other)
  return true
end

local function assist(player)
  local victim, side = player:attribute("foe"), field("guards") or field("assists")
  if not victim or victim == this() or victim.kind ~= "npc" or rules.area(victim) ~= rules.area(this()) or not rules.is_real(victim) then return end
  if victim:environment() ~= environment() or side ~= true and rules.field(victim, "faction") ~= side then return end
  if field("guards") and rules.number(victim, "alignment") < rules.number(player, "alignment") then return set_upon(victim) end
  if environment():get("safe") or fire("attack", this(), player) then return end
  tell(player, phrase("creature-assists", about(player)))
  say(player, phrase("creature-attacks-seen", about(player)))
  state.foes = state.foes or {}
  table.insert(state.foes, player)
  every_ticks(rules.ROUND, "creature_round")
  return true
end

-- What it takes is in its corpse.
local function steal(player)
  local amount = math.min(math.floor((player:get("gold") or 0) * 1.0 * field("steals") / 100), 20 * field("level"))
  if amount < 1 or environment():get("safe") or not pcall(player.add, player, "gold", -amount) then return end
  this():add("gold", amount)
  tell(player, phrase("creature-steals", {creature = rules.Title(this()), amount = amount}))
end

local function scavenge(things)
  for _, thing in ipairs(things) do
    local named = {creature = rules.Title(this()), thing = rules.title(thing)}
    if field("scavenges") == "corpses" then
      if thing:is("/std/items/corpse") and destroy(thing) then return emit(phrase("creature-devours", named)) end
    elseif #contents() < MOST_CARRIED and not rules.field(thing, "fixed") and rules.number(thing, "value") < MOST_WORTH then
      if thing:environment() == environment() and move(thing, this()) then return emit(phrase("creature-takes", named)) end
    end
  end
end

local function idle(players, things)
  local harm = require("harm")
  for _, player in ipairs((field("assists") or field("guards")) and not field("peaceful") and players or {}) do
    if assist(player) then return end
  end
  for _, ob in ipairs(field("hates") and rules.counts(this()) and environment():contents() or {}) do
    local is_rival = ob.kind == "npc" and ob ~= this() and rules.counts(ob) and rules.field(ob, "faction") == field("hates")
    if is_rival and set_upon(ob) then return end
  end
  local player, often = any(players), field("idle_chance") or IDLE_CHANCE
  if field("steals") and rules.counts(this()) and chance(often) and harm.notices(player) then steal(player) end
  local is_deserving = field("blesses") and (tonumber(player.level) or 1) <= (field("blesses_up_to") or math.huge)
  if is_deserving and chance(often) and harm.notices(player) then invoke(field("blesses"), player, {kindly = true}) end
  if field("scavenges") and rules.counts(this()) and chance(often) then scavenge(things) end
end

function creature_scheme()
  if not rules.is_real(this()) or not environment() then return cancel("creature_scheme") end
  if field("modifiers") and not field("effect_totals") then fire("modifiers_changed", this()) end
  local before, players, things, foes = roused, {}, {}, {}
  for _, ob in ipairs(environment():contents()) do
    if ob.kind == "player" then players[#players + 1] = ob end
    if ob.kind == "item" and rules.counts(ob) then things[#things + 1] = ob end
  end
  -- Someone may have arrived while it was looking.
  if #players == 0 then return roused == before and cancel("creature_scheme") end
  if state.foes then sleep(0.1) end -- lets this round's blows land first
  if state.dead or require("harm").is_helpless(this()) then return end
  for _, foe in ipairs(state.foes or {}) do
    if foe:environment() == environment() then foes[#foes + 1] = foe end
  end
  if #foes > 0 then fight(foes) else idle(players, things) end
end
