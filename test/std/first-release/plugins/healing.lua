-- Wounds mend slowly by themselves, faster with rest, and at once with food and drink.
local rules = require("../lib/rules")
local stats = require("../lib/stats")

local function mend_a_little(player)
  return stats.heal(player, 1 + stats.get(player, "maxhp") // 20 + stats.rank(player, "healing"))
end

local function is_whole(player)
  return stats.get(player, "hp") >= stats.get(player, "maxhp")
end

on("hurt", function() every_ticks(15, "mend") end)

function mend()
  if not this():attribute("foe") then mend_a_little(this()) end
  if is_whole(this()) then cancel("mend") end
end

local resting = false

command("rest", {help = "Heals you quickly, until you move or fight."}, function(player)
  if resting then return tell(player, "You are already resting.") end
  if player:attribute("foe") then return tell(player, "Not in the middle of a fight!") end
  if is_whole(player) then return decline("You are already in full health.") end
  busy()
  tell(player, "You sit down to rest.")
  say(player, player.name .. " sits down to rest.")
  resting = true
  finally(function()
    resting = false
    tell(player, is_whole(player) and "You get up, fully rested." or "You get up.")
  end)
  repeat
    wait_ticks(rules.ROUND)
    if mend_a_little(player) > 0 then stats.practice(player, "healing") end
  until is_whole(player)
end)

local function consume(verb, types, player, words)
  local item = rules.carried(player, words)[1]
  if not item then return decline(words == "" and verb .. " what?" or "You are not carrying that.") end
  if not types[item:get("type")] then return decline("You cannot " .. verb .. " " .. rules.title(item) .. ".") end
  if not rules.counts(item) then return decline(rules.Title(item) .. " is only make-believe.") end
  local title, heals = rules.title(item), rules.roll(item:get("heals") or 0)
  if item:environment() ~= player then return tell(player, "It is no longer there.") end
  destroy(item)
  say(player, player.name .. " " .. verb .. "s " .. title .. ".")
  local gained = stats.heal(player, heals)
  tell(player, "You " .. verb .. " " .. title .. "." .. (gained > 0 and " You regain " .. gained .. " health." or ""))
end

command("eat", {usage = "eat FOOD", help = "Eats something that you carry. It may heal you."}, function(player, rest)
  return consume("eat", {food = true}, player, rest)
end)

command("drink", {aliases = {"quaff"}, usage = "drink THING", help = "Drinks a drink or a potion that you carry."}, function(player, rest)
  return consume("drink", {drink = true, potion = true}, player, rest)
end)
