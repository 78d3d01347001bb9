set_short("Hall")

local function note(text) state.log = (state.log or "") .. text .. ";" end

add_action("apply", nil, function()
  finally(function() note("applied") end)
  self.exchange(call("/office", "ask", 20))
end)
add_action("order", nil, function() note(call("/office", "slow")) end)
add_action("queue", nil, function(_, name)
  lock("door", function() sleep(100) note(name) end)
end)
add_action("count", nil, function() wait_ticks(5) note("counted") end)
add_action("log", nil, function(player) tell(player, "Log: " .. state.log) end)
