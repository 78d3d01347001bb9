-- Reading the journal, and counting kills towards quests.
local rules = require("../lib/rules")
local quests = require("../lib/quests")

command("journal", {aliases = {"quests", "quest"}, help = "Shows your quests, and how far you have got."}, function(player)
  local lines, finished = {}, {}
  for _, entry in ipairs(player:get("journal") or {}) do
    if entry.done then
      finished[#finished + 1] = entry.title
    else
      local ready = quests.status(player, entry.id) == "ready"
      lines[#lines + 1] = "#e" .. entry.title .. "#n" .. (ready and " #g(ready to hand in)#k" or "")
      lines[#lines + 1] = entry.text and "  " .. entry.text
      for _, goal in ipairs(entry.goals) do
        lines[#lines + 1] = ("  - %s (%d/%d)"):format(goal.text, quests.progress(player, goal), goal.count)
      end
    end
  end
  if #finished > 0 then lines[#lines + 1] = "Finished: " .. table.concat(finished, ", ") .. "." end
  tell(player, #lines > 0 and table.concat(lines, "\n") or "Your journal is empty. Talk to people to find work.")
end)

on("kill", function(player, victim)
  if not rules.counts(victim) then return end
  quests.credit(player, function(_, goal) return goal.kill == victim.path end)
end)
