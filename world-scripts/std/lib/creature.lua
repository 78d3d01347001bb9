-- An NPC that can fight, wander and die: inherit("/std/lib/creature").
-- Edition 2
local rules = require("area_rules")
local phrase = phrase -- in case the script that uses this has a global of that name

set_fields{level = 1, maxhp = 10, damage = "1d3", armor = 0}

-- Each stops itself when it has nothing to do, so that a quiet creature costs nothing.
every_ticks(rules.ROUND, "creature_round")
every_ticks(15, "creature_wander")

function on_reload()
  every_ticks(rules.ROUND, "creature_round")
  every_ticks(15, "creature_wander")
end

local me = this()

local function field(key) return me:get(key) end

-- Most creatures never fight, and those need not hold the library.
local harm = setmetatable({}, {__index = function(kept, name)
  kept[name] = require("harm")[name]
  return kept[name]
end})

local dozes -- The field `starts_asleep`, which is read once in each fight.

local function is_sleeper()
  if dozes == nil then dozes = field("starts_asleep") or false end
  return dozes
end

-- What is given to one that cannot be killed could never be had back.
function on_given() return not field("peaceful") end

-- `state.foes` lists the players that it is fighting, and it strikes the first.
local function make_foe(player)
  state.foes = state.foes or {}
  for _, foe in ipairs(state.foes) do
    if foe == player then return end
  end
  table.insert(state.foes, player)
end

local function foes_here()
  local here, foes = {}, {}
  for _, ob in ipairs(environment():contents()) do here[ob] = true end
  for _, foe in ipairs(state.foes or {}) do
    if here[foe] then foes[#foes + 1] = foe end
  end
  return foes
end

local function dares_attack(player)
  local limit = tonumber(field("attacks_up_to"))
  if limit and (tonumber(player.level) or 1) > limit then return false end
  return harm.notices(player) and (not field("timid") or harm.is_helpless(player))
end

local function pick_a_fight()
  for _, ob in ipairs(environment():contents()) do
    if ob.kind == "player" and dares_attack(ob) then
      if environment():get("safe") or fire("attack", me, ob) then return end
      tell(ob, phrase("creature-attacks", {creature = rules.Title(me)}))
      say(ob, phrase("creature-attacks-seen", {creature = rules.Title(me), player = ob.name}))
      return make_foe(ob)
    end
  end
end

-- Gives whether there was anyone to strike.
local function strike()
  local foe = not state.dead and foes_here()[1]
  if not foe or environment():get("safe") or fire("attack", me, foe) then return false end
  if is_sleeper() and harm.is_helpless(me) then return true end
  if rules.is_real(me) then harm.strike(foe)
  else tell(foe, phrase("creature-harmless", {creature = rules.Title(me)})) end
  return true
end

function creature_round()
  if state.foes then
    sleep(0.05) -- lets the players' blows on this tick land first
    if lock("blow", strike) or state.dead or #foes_here() > 0 then return end
  end
  state.foes, dozes = nil, nil
  if state.wounds then
    state.wounds = state.wounds - math.max(1, field("maxhp") // 20)
    if state.wounds <= 0 then state.wounds = nil end
  end
  if field("aggressive") and not field("peaceful") then pick_a_fight()
  elseif not state.wounds then cancel("creature_round") end
end

function creature_wander()
  if not field("wanders") then return cancel("creature_wander") end
  if state.foes or state.dead or math.random(3) > 1 then return end
  if (field("effect_totals") or field("starts_asleep")) and harm.is_helpless(me) then return end
  local ways = require("wandering").ways()
  if #ways > 0 and not state.foes then go(ways[math.random(#ways)]) end
end

function creature_vanish()
  destroy(me)
end

local function die(killer)
  finally(creature_vanish)
  emit(phrase("creature-dies", {creature = rules.Title(me)}))
  if on_death then on_death(killer) end
  if not rules.is_real(me) then return end
  require("reward").kill(killer, foes_here())
  if fire("death", me, killer) then return end
  if rules.area(me) then return rules.ask(foes_here()[1] or killer, "corpse", field("gold")) end
  local corpse = clone("/std/items/corpse")
  call(corpse, "fill", rules.title(me), field("gold") or 0)
  for _, item in ipairs(contents()) do move(item, corpse) end
  fire("corpse_left", killer, corpse)
end

function exports.forgive(player)
  for at, foe in ipairs(state.foes or {}) do
    if foe == player then table.remove(state.foes, at) end
  end
end

function exports.mend(points)
  if state.wounds and not state.dead then state.wounds = state.wounds > points and state.wounds - points or nil end
end

local function report(attacker, dealt, maxhp, what)
  local title = rules.title(me)
  local about = {creature = title, what = what, damage = dealt, hp = maxhp - state.wounds, maxhp = maxhp}
  tell(attacker, phrase(what and "creature-hit-by" or "creature-hit", about))
  if not what then say(attacker, phrase("creature-hit-seen", {player = attacker.name, creature = title})) end
end

-- Takes a blow, and gives whether it still stands; /std/lib/harm explains `how`. It is public so that players
-- can fight a builder's creature, and therefore has to ask who is calling.
exports.hit = public(function(damage, how)
  local attacker = caller()
  local area = rules.area(attacker)
  if not rules.is_real(attacker) or area and area ~= rules.area(me) then
    return nil, "denied: a builder's script cannot deal blows"
  end
  if state.dead then return false end
  if field("peaceful") then return true end
  how = type(how) == "table" and how or {}
  attacker = how.by or attacker
  if is_sleeper() and not how.harmless then spawn(require("sleeping").wake, me) end

  -- Nothing waits between here and `state.dead`, so of two blows at once only one can kill.
  local dealt, maxhp = harm.absorb(damage, field("armor"), how), field("maxhp")
  state.wounds = math.min(maxhp, (state.wounds or 0) + dealt)
  if attacker.kind == "player" then
    make_foe(attacker)
    if dealt > 0 then report(attacker, dealt, maxhp, how.what) end
  end
  if state.wounds < maxhp then
    every_ticks(rules.ROUND, "creature_round")
    return true
  end
  state.dead = true
  after(60, "creature_vanish") -- in case dying ends in an error
  lock("blow", function() die(attacker) end)
  return false
end)
