-- Following. A leader's attribute `followers` says whom /std/lib/character tells of each move.
-- Logging out clears attributes, so the cache has a copy of `leader` and of `followers` for the next login.
-- Edition 2
local rules = require("../lib/rules")

local function remember(player, key, value)
  player:set_attribute(key, value)
  player:set_cache(key, value)
end

local function stop_following(player)
  local leader = player:attribute("leader") or player:cache("leader")
  if not leader then return false end
  remember(player, "leader", nil)
  tell(player, phrase("unfollow-done", {leader = leader.name}))
  tell(leader, phrase("unfollow-seen", {player = player.name}))
  fire("follow", leader, player)
  return true
end

-- Runs in the leader, whenever someone starts or stops.
local function count_followers(leader, changed)
  lock("followers", function()
    local followers = {}
    for _, other in ipairs(leader:attribute("followers") or leader:cache("followers") or {}) do
      if other ~= changed and other:attribute("leader") == leader then followers[#followers + 1] = other end
    end
    if changed and changed:attribute("leader") == leader then followers[#followers + 1] = changed end
    remember(leader, "followers", followers[1] and followers)
  end)
end

on("follow", count_followers)

-- At login. Those who have waited for a leader go on following, but whoever left the game has stopped.
on("regroup", function(player)
  if not player:attribute("leader") then stop_following(player) end
  count_followers(player)
end)

-- The exit that the leader took, or, if that is unknown, each one that leads to them.
local function ways_after(leader, from)
  local went = leader:attribute("went")
  if went and not went.unknown then return {went.direction} end
  local exits, there, ways = from:exits(), leader:environment(), {}
  for _, direction in ipairs(rules.keys(exits)) do
    if exits[direction] == there then ways[#ways + 1] = direction end
  end
  return ways
end

-- Only someone who is still where the leader was goes after them. So two who follow each other move once each.
on("lead", function(player, leader, from)
  if player:attribute("leader") ~= leader or environment() ~= from then return end
  local ways, named = ways_after(leader, from), {leader = leader.name}
  if environment() ~= from then return end
  if not ways[1] then return tell(player, phrase("follow-no-way", named)) end
  if player:attribute("foe") then return tell(player, phrase("follow-in-fight", named)) end
  if player:attribute("slumber") then return end
  tell(player, phrase("follow-walks", named))
  for n, direction in ipairs(ways) do
    local moved, why = go(direction)
    if moved or environment() ~= from then return end
    if n == #ways then tell(player, why) end
  end
end)

local function unfollow(player)
  if not stop_following(player) then tell(player, phrase("unfollow-nobody")) end
end

local function is_player(ob) return ob.kind == "player" end

command("follow", {pattern = "SOMEONE"}, function(player, leader)
  if leader == player then return unfollow(player) end
  if not is_player(leader) then return decline(phrase("follow-only-players")) end
  if (player:cache("ignored_by") or {})[leader] then
    return tell(player, phrase("follow-unwanted", {leader = leader.name}))
  end
  if player:attribute("leader") ~= leader then
    stop_following(player)
    tell(leader, phrase("follow-seen", {player = player.name}))
  end
  remember(player, "leader", leader)
  fire("follow", leader, player)
  tell(player, phrase("follow-done", {leader = leader.name}))
end, is_player)

-- The leader may be named, wherever they are.
command("unfollow", {}, function(player, rest)
  local leader = player:attribute("leader")
  if leader and rest ~= "" and not match_list(rest, {leader.name}) then
    return decline(phrase("unfollow-other", {leader = leader.name}))
  end
  unfollow(player)
end)

command("lose", {}, function(player, rest)
  local followers, names = player:attribute("followers") or {}, {}
  for n, follower in ipairs(followers) do names[n] = follower.name end
  local other = followers[match_list(rest, names)]
  if not other or other:attribute("leader") ~= player then return decline(phrase("lose-nobody")) end
  stop_following(other)
end)

add_menu("follow", function(player, thing) return is_player(thing) and thing ~= player and phrase("follow-menu") end)
add_menu("unfollow", function(player, thing) return thing == player and player:attribute("leader") and phrase("unfollow-menu") end)
