local quests = require("/std/lib/quests")
local journal = {}

-- The text of the first goal that the player has yet to meet in that quest, if there is one.
function journal.next_goal(player, id)
  for _, entry in ipairs(player:get("journal") or {}) do
    for _, goal in ipairs(entry.id == id and entry.goals or {}) do
      if quests.progress(player, goal) < goal.count then return goal.text .. "." end
    end
  end
end

return journal
