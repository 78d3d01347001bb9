-- Reading the journal, and counting kills towards quests.
local rules = require("../lib/area_rules")
local quests = require("../lib/quests")

local function is_ready(player, entry)
  for _, goal in ipairs(entry.goals) do
    if quests.progress(player, goal) < goal.count then return false end
  end
  return true
end

local function journal_of(player)
  local lines, finished = {}, {}
  for _, entry in ipairs(player:get("journal") or {}) do
    -- An entry with no title is a mark that a script keeps for itself.
    if entry.done then
      finished[#finished + 1] = entry.title
    elseif entry.title then
      local ready = is_ready(player, entry)
      lines[#lines + 1] = phrase(ready and "journal-quest-ready" or "journal-quest", {title = entry.title})
      lines[#lines + 1] = entry.text and "  " .. entry.text
      for _, goal in ipairs(entry.goals) do
        local progress = quests.progress(player, goal)
        lines[#lines + 1] = "  " .. phrase("journal-goal", {goal = goal.text, progress = progress, count = goal.count})
      end
    end
  end
  if #finished > 0 then lines[#lines + 1] = phrase("journal-finished", {titles = table.concat(finished, ", ")}) end
  return #lines > 0 and table.concat(lines, "\n") or phrase("journal-empty")
end

command("journal", {aliases = {"quests", "quest"}, pattern = ""}, function(player)
  tell(player, journal_of(player))
end)

add_panel(phrase("journal-title"), {"journal"}, journal_of)

on("kill", function(player, victim)
  if not rules.is_real(victim) then return end
  quests.credit(player, function(_, goal) return goal.kill == victim.path end)
end)
