-- Following. A leader's attribute `followers` says whom /std/lib/character tells of each move.
local rules = require("../lib/rules")

local function stop_following(player)
  local leader = player:attribute("leader")
  if not leader then return false end
  player:set_attribute("leader", nil)
  tell(player, "You stop following " .. leader.name .. ".")
  tell(leader, player.name .. " stops following you.")
  fire("follow", leader, player)
  return true
end

-- Runs in the leader, whenever someone starts or stops.
on("follow", function(leader, changed)
  lock("followers", function()
    local followers = {}
    for _, other in ipairs(leader:attribute("followers") or {}) do
      if other ~= changed then followers[#followers + 1] = other end
    end
    if changed:attribute("leader") == leader then followers[#followers + 1] = changed end
    leader:set_attribute("followers", followers[1] and followers)
  end)
end)

-- Only someone who is still where the leader was goes after them. So two who follow each other move once each.
on("lead", function(player, leader, from)
  if player:attribute("leader") ~= leader or player:attribute("foe") or environment() ~= from then return end
  local exits, there = from:exits(), leader:environment()
  for _, direction in ipairs(rules.keys(exits)) do
    if exits[direction] == there and environment() == from then
      tell(player, "You follow " .. leader.name .. ".")
      local moved, why = go(direction)
      if not moved and environment() == from then tell(player, why) end
      return
    end
  end
end)

local function unfollow(player)
  if not stop_following(player) then tell(player, "You are not following anyone.") end
end

command("follow", {usage = "follow PLAYER", help = "Walks wherever another player walks. unfollow stops it."}, function(player, rest)
  local leader = rest ~= "" and rules.someone(rest)
  if leader == player then return unfollow(player) end
  if not leader then return decline(rest == "" and "Follow whom?" or "You see nobody like that here.") end
  if leader.kind ~= "player" then return decline("You can follow only other players.") end
  if (player:cache("ignored_by") or {})[leader] then return tell(player, leader.name .. " does not want your company.") end
  if player:attribute("leader") ~= leader then
    stop_following(player)
    tell(leader, player.name .. " now follows you.")
  end
  player:set_attribute("leader", leader)
  fire("follow", leader, player)
  tell(player, "You now follow " .. leader.name .. ".")
end)

command("unfollow", {help = "Stops following."}, unfollow)

command("lose", {usage = "lose PLAYER", help = "Stops someone following you."}, function(player, rest)
  local other = find_player(rest)
  if not other or other:attribute("leader") ~= player then return decline("Nobody of that name is following you.") end
  stop_following(other)
end)
