-- `duel` and `yield`: a fight that both players have agreed to, in which nobody dies.
-- Each has the other in the attribute `duel`, which is what /std/lib/harm goes by.
needs_edition(2, {"/std/lib/stats", "/std/plugins/combat"})
local rules = require("../rules")
local stats = require("../stats")

local CHALLENGE_SECONDS, TRUCE_SECONDS = 60, 60

on("duel_begun", function(player, other)
  if player:attribute("duel") then return end
  player:set_attribute("duel", other)
  player:set_attribute("duel_room", environment())
  player:set_cache("challenging", nil)
  every_ticks(1, "duel_watch")
  tell(player, phrase("duel-begun", {player = other.name}))
  fire("fight_joined", player, other)
end)

-- The truce keeps a blow that is already on its way from killing, in a room where players may kill.
local function leave_duel(player, other)
  player:set_cache("truce", other, TRUCE_SECONDS)
  player:set_attribute("duel", nil)
  player:set_attribute("duel_room", nil)
  if player:attribute("foe") == other then player:set_attribute("foe", nil) end
  cancel("duel_watch")
  fire("effect_remove", player, nil, nil, {source = other})
end

on("duel_left", function(player, other)
  if player:attribute("duel") == other then leave_duel(player, other) end
end)

-- Both may fall in one round. So it is always the same one of the two who hears of a loss, and the first loss stands.
on("duel_lost", function(judge, loser)
  local other, room = judge:attribute("duel"), judge:attribute("duel_room")
  if not other or loser ~= judge and loser ~= other then return end
  leave_duel(judge, other)
  fire("duel_left", other, judge)
  local winner = loser == judge and other or judge
  local about = {winner = winner.name, loser = loser.name}
  tell(winner, phrase("duel-won", about))
  tell(loser, phrase("duel-lost", about))
  require("../rivals").tell_others(room, winner, loser, phrase("duel-ended-seen", about))
  fire("duel_won", winner, loser)
end)

local function concede(player)
  local other = player.kind == "player" and player:attribute("duel")
  if other then fire("duel_lost", player.id < other.id and player or other, player) end
end

on("logout", concede)
on("hurt", function(player)
  if player:attribute("duel") and stats.get(player, "hp") <= 1 then concede(player) end
end)

function duel_watch()
  local player, other = this(), this():attribute("duel")
  if not other then return cancel("duel_watch") end
  if environment() ~= player:attribute("duel_room") then concede(player) end
  if not other:environment() or other:attribute("duel") ~= player then fire("duel_left", player, other) end
end

local function why_not(player, other)
  if other == player or other.kind ~= "player" then return "duel-only-players" end
  if environment():get("safe") then return "kill-safe" end
  if (player:cache("ignored_by") or {})[other] then return "duel-unwanted" end
  for _, each in ipairs{player, other} do
    if each:attribute("foe") or each:attribute("duel") then return "duel-busy" end
    if stats.get(each, "hp") <= 1 or require("../harm").is_helpless(each) then return "duel-unfit" end
  end
end

local function is_player(ob) return ob.kind == "player" end

command("duel", {aliases = {"challenge"}, pattern = "with|to SOMEONE"}, function(player, other)
  local why, about = why_not(player, other), {player = other.name}
  if why then return tell(player, phrase(why, about)) end
  if player:cache("challenging") ~= other then
    player:set_cache("challenging", other, CHALLENGE_SECONDS)
    if other:cache("challenging") ~= player then tell(other, phrase("duel-challenged", {player = player.name})) end
  end
  if other:cache("challenging") ~= player then return tell(player, phrase("duel-offered", about)) end
  if fire("attack", player, other) then return end
  require("../rivals").tell_others(environment(), player, other, phrase("duel-begun-seen", {player = player.name, other = other.name}))
  fire("duel_begun", other, player)
  fire("duel_begun", player, other)
end, is_player)

command("yield", {aliases = {"surrender"}, pattern = ""}, function(player)
  if player:attribute("duel") then return concede(player) end
  if not player:cache("challenging") then return decline(phrase("yield-needless")) end
  player:set_cache("challenging", nil)
  tell(player, phrase("yield-withdrawn"))
end)

add_menu("duel", function(player, thing)
  return is_player(thing) and thing ~= player and not environment():get("safe") and phrase("duel-menu")
end)
add_menu("yield", function(player, thing) return thing == player and player:attribute("duel") and phrase("yield-menu") end)
