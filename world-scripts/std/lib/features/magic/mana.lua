-- Keeps a player's fields `mp` and `maxmp`, which clients show as a bar.
local rules = require("../../rules")
local classes = require("../../classes")
local effects = require("../../effects")

local START, PER_LEVEL = 20, 2 -- a class's `mp` takes the place of the second

local function watch(player)
  local drained = player:get("mp") < player:get("maxmp")
  player:set_attribute("drained", drained or nil)
  if drained then every_ticks(15, "mana_return") else cancel("mana_return") end
end

-- Gives false, and changes nothing, if the player has too little.
function mana_add(player, points)
  local done = rules.update(player, "mp", function(mp)
    if (mp or 0) + points >= 0 then return math.min((mp or 0) + points, player:get("maxmp") or 0) end
  end)
  if player == this() and player:get("maxmp") then watch(player) end
  return done
end

local function measure(player, fill)
  if player.kind ~= "player" then return end
  local per_level = (classes[player:get("class")] or {}).mp or PER_LEVEL
  local most = math.max(0, START + per_level * (player:get("level") or 1) + effects.total(player, "maxmp"))
  player:set("maxmp", most)
  mana_add(player, (fill or not player:get("mp")) and most or 0)
end

for event, fill in pairs{login = false, totals_changed = false, class = true, level = true} do
  on(event, function(player) measure(player, fill) end)
end

local function regain(player)
  if player:get("maxmp") then mana_add(player, 1 + player:get("maxmp") // 12) end
end

function mana_return() regain(this()) end

on("rest_round", regain)

-- Someone who was in the game when magic was turned on has no mana yet.
function mana_of(player)
  if not player:get("maxmp") then measure(player) end
  return {mp = player:get("mp"), maxmp = player:get("maxmp")}
end

on("score_shown", function(player) tell(player, "  " .. phrase("mana-score", mana_of(player))) end)
