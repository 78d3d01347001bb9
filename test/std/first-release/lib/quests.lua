-- Quests. A player's field `journal` holds a copy of each one that they have started.
local rules = require("rules")
local stats = require("stats")
local quests, Quest = {}, {}
Quest.__index = Quest

-- A goal is {text, kill = path}, {text, bring = path} or {text, step = name}, with an optional count.
function quests.define(quest)
  if type(quest.id) ~= "string" or type(quest.title) ~= "string" then error("a quest needs an id and a title", 2) end
  local goals, items = {}, {}
  for n, goal in ipairs(quest.goals or {}) do
    if type(goal[1]) ~= "string" or not (goal.kill or goal.bring or goal.step) then
      error("goal " .. n .. " needs its text, and one of kill, bring and step", 2)
    end
    goals[n] = {text = goal[1], count = goal.count or 1, step = goal.step,
                kill = goal.kill and full_path(goal.kill), bring = goal.bring and full_path(goal.bring)}
  end
  for n, path in ipairs(quest.items or {}) do items[n] = full_path(path) end
  quest.goals, quest.items = goals, items
  return setmetatable(quest, Quest)
end

local function entry_in(journal, id)
  for _, entry in ipairs(journal or {}) do
    if entry.id == id then return entry end
  end
end

function quests.progress(player, goal)
  return math.min(goal.count, goal.bring and dialog(player).itemCount(goal.bring) or goal.progress or 0)
end

local function status_of(player, entry)
  if not entry then return "new" end
  if entry.done then return "done" end
  for _, goal in ipairs(entry.goals) do
    if quests.progress(player, goal) < goal.count then return "active" end
  end
  return "ready"
end

-- "new", "active", "ready" to be finished, or "done".
function quests.status(player, id)
  return status_of(player, entry_in(player:get("journal"), id))
end

-- Counts one towards each unmet goal that `fits(entry, goal)`. Gives whether there was any.
function quests.credit(player, fits)
  local news
  local done = rules.update(player, "journal", function(journal)
    news = {}
    for _, entry in ipairs(journal or {}) do
      for _, goal in ipairs(entry.goals) do
        if fits(entry, goal) and (goal.progress or 0) < goal.count then
          goal.progress = (goal.progress or 0) + 1
          news[#news + 1] = ("#g%s: %s (%d/%d)#k"):format(entry.title, goal.text, goal.progress, goal.count)
        end
      end
    end
    if #news > 0 then return journal end
  end)
  if done then tell(player, table.concat(news, "\n")) end
  return done
end

function quests.advance(player, id, step)
  return quests.credit(player, function(entry, goal) return entry.id == id and step ~= nil and goal.step == step end)
end

function Quest:status(player)
  return quests.status(player, self.id)
end

-- Gives false if they have started it before.
function Quest:start(player)
  local done = rules.update(player, "journal", function(journal)
    journal = journal or {}
    if entry_in(journal, self.id) then return end
    table.insert(journal, {id = self.id, title = self.title, text = self.text, goals = self.goals})
    return journal
  end)
  if done then tell(player, "#gNew quest: " .. self.title .. ".#k Type #ejournal#n to read it.") end
  return done
end

-- Takes what was to be brought, pays, and marks it done, all in one step and so only once.
function Quest:finish(player)
  local done, why = rules.update(player, "journal", function(journal)
    local entry, items = entry_in(journal, self.id), {}
    if status_of(player, entry) ~= "ready" then return end
    for _, goal in ipairs(entry.goals) do
      if goal.bring then items[#items + 1] = {goal.bring, -goal.count} end
    end
    for _, path in ipairs(self.items) do items[#items + 1] = {path, 1} end
    entry.done, entry.text, entry.goals = true, nil, {}
    return journal, {gold = self.gold, items = items}
  end)
  if why == "full" then tell(player, "You cannot carry the reward.") end
  if not done then return false end
  tell(player, "#gQuest complete: " .. self.title .. ".#k")
  stats.award(player, self.xp or 0)
  return true
end

return quests
