-- A player's side of a fight. The creature's side is in /std/lib/creature.
local rules = require("../lib/rules")
local stats = require("../lib/stats")
local gear = require("../lib/gear")

local function foe_here()
  local foe = this():attribute("foe")
  return foe and foe:environment() == environment() and foe or nil
end

local function stop()
  this():set_attribute("foe", nil)
end

-- Runs once a round, until there is nobody to fight.
function swing()
  local player, foe = this(), foe_here()
  if not foe or environment():get("safe") then
    state.swinging = nil
    cancel("swing")
    return stop()
  end
  local dice, bonus = gear.damage(player)
  local damage = rules.roll(dice) + bonus
  -- A builder's creature teaches nothing, and must not be able to keep the player waiting.
  if not rules.counts(foe) then return send(foe, "hit", damage) end
  local answered, stands = pcall(call, foe, "hit", damage)
  if not (answered and stands) and player:attribute("foe") == foe then stop() end
  if answered then stats.practice(player, "fighting") end
end

-- Gives true if the rounds have only now begun.
local function engage(foe)
  this():set_attribute("foe", foe)
  if state.swinging then return false end
  state.swinging = true
  every_ticks(rules.ROUND, "swing")
  return true
end

local function opponent(words, question)
  if words == "" then return nil, question end
  local foe = rules.someone(words) or rules.someone((words:lower():gsub("%s+with%s.*", "")))
  if not foe then return nil, "You see nobody like that here." end
  if foe.kind == "player" then return nil, "Players do not fight one another here." end
  if rules.field(foe, "peaceful") or not rules.field(foe, "maxhp") then return nil, rules.Title(foe) .. " will not fight you." end
  return foe
end

command("kill", {aliases = {"k", "attack", "fight", "hit"}, usage = "kill CREATURE",
                 help = "Starts a fight, which goes on until one of you dies or leaves."}, function(player, rest)
  local foe, why = opponent(rest, "Attack what?")
  if not foe then return decline(why) end
  if environment():get("safe") then return tell(player, "There is no fighting here.") end
  if foe == foe_here() then return tell(player, "You are already doing your best.") end
  if fire("attack", player, foe) then return end
  tell(player, "You attack " .. rules.title(foe) .. "!")
  say(player, player.name .. " attacks " .. rules.title(foe) .. "!")
  -- Only a fresh fight opens with a blow, so typing faster wins nothing.
  if engage(foe) then swing() end
end)

command("consider", {usage = "consider CREATURE", help = "Sizes up a creature before you fight it."}, function(player, rest)
  local foe, why = opponent(rest, "Consider what?")
  if not foe then return decline(why) end
  local lead = rules.number(foe, "level") - stats.get(player, "level")
  local verdict = not rules.counts(foe) and "is only for practice" or lead > 3 and "would be the death of you"
    or lead > 0 and "looks dangerous" or lead > -3 and "looks a fair match" or "should be easy"
  tell(player, rules.Title(foe) .. " " .. verdict .. ".")
end)

command("flee", {help = "Runs from a fight by any exit. Walking away costs you a parting blow; this does not."}, function(player)
  local foe = foe_here()
  if not foe then return decline("You are not fighting anything.") end
  local ways = rules.keys(environment():exits())
  stop()
  tell(player, "You look for a way out.")
  while #ways > 0 do
    if go(table.remove(ways, math.random(#ways))) then return tell(player, "You got away.") end
  end
  engage(foe)
  tell(player, "There is no escape!")
end)

command("loot", {usage = "loot [CORPSE]", help = "Takes everything from a corpse."}, function(player, rest)
  local corpses = {match("all corpse", environment())}
  if not corpses[1] then return decline("There is no corpse here.") end
  if rest ~= "" and rest:lower() ~= "corpse" then return instead("get all from " .. rest) end
  for n, corpse in ipairs(corpses) do
    if #corpse:contents() > 0 then return instead("get all from " .. n .. ".corpse") end
  end
  tell(player, "There is nothing left to take.")
end)

local function suffer(player, attacker, verb)
  local damage = rules.soften(rules.roll(rules.field(attacker, "damage") or 1), gear.armor(player))
  local left = math.max(0, stats.get(player, "hp") - damage)
  tell(player, ("#r%s %s for %d.#k (%d/%d)"):format(rules.Title(attacker), verb, damage, left, stats.get(player, "maxhp")))
  stats.practice(player, "dodging")
  stats.hurt(player, damage, attacker)
end

on("blow", function(player, attacker)
  if not rules.counts(attacker) or attacker:environment() ~= environment() then return end
  if not foe_here() then engage(attacker) end
  say(player, rules.Title(attacker) .. " hits " .. player.name .. ".")
  suffer(player, attacker, "hits you")
end)

on("retreat", function(player, from)
  local foe = player:attribute("foe")
  stop()
  if foe and rules.counts(foe) and foe:environment() == from then suffer(player, foe, "catches you as you go") end
end)

-- Death costs a tenth of one's gold, which stays with the corpse.
local function die(player, killer)
  stop()
  tell(player, "#r#eYou have been killed.#n#k")
  say(player, player.name .. " has been killed.")
  if fire("death", player, killer) then return end
  local lost = stats.get(player, "gold") // 10
  if lost > 0 and pcall(player.add, player, "gold", -lost) then
    call(clone("/std/items/corpse"), "fill", player.name, lost)
    tell(player, "You leave " .. lost .. " gold with your corpse.")
  end
  move(player, start_room())
  stats.heal(player, math.max(1, stats.get(player, "maxhp") // 2))
  tell(player, "You wake, sore but alive.")
end

local dying = false

on("hurt", function(player, cause)
  if player.kind ~= "player" or dying or stats.get(player, "hp") > 0 then return end
  dying = true
  finally(function() dying = false end)
  die(player, cause)
end)
