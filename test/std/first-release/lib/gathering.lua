-- Something to mine, fish or pick, in a room or an item: require("/std/lib/gathering").add{...}.
local rules = require("rules")
local stats = require("stats")
local gathering = {}

function gathering.add(spot)
  if not spot.verb or not spot.item then error("gathering needs a verb and an item", 2) end
  local item, tool = full_path(spot.item), spot.tool and full_path(spot.tool)
  local skill, exhausted = spot.skill or "gathering", spot.exhausted or "There is nothing left for now."

  -- The time of each taking that has yet to grow back.
  local function taken()
    state.gathered = state.gathered or {}
    local times = state.gathered[item] or {}
    while times[1] and now() >= times[1] + (spot.regrow or 60) do table.remove(times, 1) end
    state.gathered[item] = times
    return times
  end

  local function is_bare()
    return spot.supply and #taken() >= spot.supply
  end

  local working = {}

  local function work(player)
    -- Starting again would throw away the work so far.
    if working[player] then return tell(player, "You are still at it.") end
    if player:attribute("foe") then return tell(player, "Not in the middle of a fight!") end
    if tool and self.itemCount(tool) == 0 then return tell(player, "You need " .. blueprint(tool).short .. " for that.") end
    if is_bare() then return tell(player, exhausted) end
    busy()
    local finished = false
    working[player] = true
    finally(function()
      working[player] = nil
      if not finished then tell(player, "You stop working.") end
    end)
    tell(player, spot.starting or "You set to work.")
    say(player, player.name .. " sets to work.")
    local ticks = spot.ticks or 8
    wait_ticks(math.max((ticks + 1) // 2, ticks - stats.rank(player, skill)))
    finished = true

    -- Someone else may have had the last of it meanwhile. It is claimed before the exchange, which waits.
    if is_bare() then return tell(player, exhausted) end
    if spot.supply then table.insert(taken(), now()) end
    if not self.exchange(0, item, 1) then
      if spot.supply then table.remove(taken()) end
      return tell(player, "You cannot carry any more.")
    end
    stats.practice(player, skill)
    stats.award(player, spot.xp or 0)
  end

  add_action(spot.verb, spot.noun, work)
  -- The verb alone will do too.
  if spot.noun then
    add_action(spot.verb, nil, function(player, rest) return rest == "" and work(player) end)
  end
end

return gathering
