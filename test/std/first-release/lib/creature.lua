-- An NPC that can fight, wander and die: inherit("/std/lib/creature").
local rules = require("rules")

set_fields{level = 1, maxhp = 10, damage = "1d3", armor = 0}

-- Each stops itself when it has nothing to do, so that a quiet creature costs nothing.
every_ticks(rules.ROUND, "creature_round")
every_ticks(15, "creature_wander")

function on_reload()
  every_ticks(rules.ROUND, "creature_round")
  every_ticks(15, "creature_wander")
end

local function field(key) return this():get(key) end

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

local function pick_a_fight()
  for _, ob in ipairs(environment():contents()) do
    if ob.kind == "player" then
      if environment():get("safe") or fire("attack", this(), ob) then return end
      tell(ob, "#r" .. rules.Title(this()) .. " attacks you!#k")
      say(ob, rules.Title(this()) .. " attacks " .. ob.name .. "!")
      return make_foe(ob)
    end
  end
end

-- Gives whether there was anyone to strike.
local function strike()
  local foe = not state.dead and foes_here()[1]
  if not foe or environment():get("safe") or fire("attack", this(), foe) then return false end
  if rules.counts(this()) then fire("blow", foe, this())
  else tell(foe, rules.Title(this()) .. " swings at you, harmlessly.") end
  return true
end

function creature_round()
  if state.foes then
    sleep(0.05) -- lets the players' blows on this tick land first
    if lock("blow", strike) or state.dead or #foes_here() > 0 then return end
  end
  state.foes = nil
  if state.wounds then
    state.wounds = state.wounds - math.max(1, field("maxhp") // 20)
    if state.wounds <= 0 then state.wounds = nil end
  end
  if field("aggressive") and not field("peaceful") then pick_a_fight()
  elseif not state.wounds then cancel("creature_round") end
end

local function area_of(ob)
  return ob.path:match("^/home/[^/]+/") or ob.path:match("^/[^/]+/")
end

function creature_wander()
  if not field("wanders") then return cancel("creature_wander") end
  if state.foes or state.dead or math.random(3) > 1 then return end
  local exits, ways = environment():exits(), {}
  for _, direction in ipairs(rules.keys(exits)) do
    if area_of(exits[direction]) == area_of(this()) then ways[#ways + 1] = direction end
  end
  if #ways > 0 and not state.foes then go(ways[math.random(#ways)]) end
end

-- Those who fought it share its experience, and the killer has what is left over.
local function reward(killer)
  local stats = require("stats")
  local foes, xp = foes_here(), math.floor(field("xp") or 20 * field("level"))
  for _, foe in ipairs(foes) do
    stats.award(foe, xp // #foes + (foe == killer and xp % #foes or 0))
    fire("kill", foe, this())
  end
end

function creature_vanish()
  destroy(this())
end

local function die(killer)
  finally(creature_vanish)
  emit("#e" .. rules.Title(this()) .. " dies.#n")
  if on_death then on_death(killer) end
  if not rules.counts(this()) then return end
  reward(killer)
  if fire("death", this(), killer) then return end
  local corpse = clone("/std/items/corpse")
  call(corpse, "fill", rules.title(this()), field("gold") or 0)
  for _, item in ipairs(contents()) do move(item, corpse) end
end

-- Takes a blow, and gives whether it still stands. It is public so that players can fight
-- a builder's creature, and therefore has to ask who is calling.
exports.hit = public(function(damage)
  local attacker = caller()
  if not rules.counts(attacker) then return nil, "denied: a builder's script cannot deal blows" end
  if state.dead then return false end
  if field("peaceful") then return true end

  -- Nothing waits between here and `state.dead`, so of two blows at once only one can kill.
  local dealt, maxhp = rules.soften(damage, field("armor")), field("maxhp")
  state.wounds = math.min(maxhp, (state.wounds or 0) + dealt)
  if attacker.kind == "player" then
    make_foe(attacker)
    tell(attacker, ("You hit %s for %d. (%d/%d)"):format(rules.title(this()), dealt, maxhp - state.wounds, maxhp))
    say(attacker, attacker.name .. " hits " .. rules.title(this()) .. ".")
  end
  if state.wounds < maxhp then
    every_ticks(rules.ROUND, "creature_round")
    return true
  end
  state.dead = true
  after(60, "creature_vanish") -- in case the server crashes before it is done
  lock("blow", function() die(attacker) end)
  return false
end)
