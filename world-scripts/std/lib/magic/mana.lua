-- Keeps a player's fields `mp` and `maxmp`, which clients show as a bar.
local rules = require("../lazy")("/std/lib/rules")
local classes = require("../classes")
local mana = {}

local START, PER_LEVEL = 20, 2 -- a class's `mp` takes the place of the second

local function watch(player)
  local drained = player:get("mp") < player:get("maxmp")
  player:set_attribute("drained", drained or nil)
  if drained then every_ticks(15, "mana_return") else cancel("mana_return") end
end

-- Gives false, and changes nothing, if the player has too little.
function mana.add(player, points)
  local done = rules.update(player, "mp", function(mp)
    if (mp or 0) + points >= 0 then return math.min((mp or 0) + points, player:get("maxmp") or 0) end
  end)
  if player == this() and player:get("maxmp") then watch(player) end
  return done
end

-- Works out `maxmp` again, and with `fill` restores all of it.
function mana.measure(player, fill)
  if player.kind ~= "player" then return end
  local per_level = (classes[player:get("class")] or {}).mp or PER_LEVEL
  local lent = (player:get("effect_totals") or {}).maxmp or 0
  local most = math.max(0, START + per_level * (player:get("level") or 1) + lent)
  player:set("maxmp", most)
  if not player:get("mp") then player:set("mp", most) end
  if fill or player:get("mp") > most then mana.add(player, most) else watch(player) end
end

function mana.regain(player)
  if player:get("maxmp") then mana.add(player, 1 + player:get("maxmp") // 12) end
end

-- Someone who was in the game when magic was turned on has no mana yet.
function mana.of(player)
  if not player:get("maxmp") then mana.measure(player) end
  return {mp = player:get("mp"), maxmp = player:get("maxmp")}
end

return mana
