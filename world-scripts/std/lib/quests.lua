-- Quests. A player's field `journal` holds a copy of each one that they have started.
-- Edition 2
local rules = require("area_rules")
local stats = require("stats")
local phrase = phrase -- in case the script that uses this has a global of that name
local quests, Quest = {}, {}
Quest.__index = Quest

-- By id, those that this script or its libraries have defined.
quests.defined = {}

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
  quests.defined[quest.id] = quest
  return setmetatable(quest, Quest)
end

-- Each granted area has ids of its own, so that none can pass for another's quest or the world's. Nor can one
-- whose script has been moved to a home.
function quests.area_of(entry)
  return entry.from and (rules.area(entry.from) or entry.from:match("^/home/[^/]+"))
end

local function entry_in(journal, id, area)
  for _, entry in ipairs(journal or {}) do
    if entry.id == id and quests.area_of(entry) == area then return entry end
  end
end

function quests.entry(player, id, area)
  return entry_in(player:get("journal"), id, area or rules.area(this()))
end

function quests.progress(player, goal)
  return math.min(goal.count, goal.bring and dialog(player).itemCount(goal.bring) or goal.progress or 0)
end

function quests.status_of(player, entry)
  if not entry then return "new" end
  if entry.done then return "done" end
  for _, goal in ipairs(entry.goals) do
    if quests.progress(player, goal) < goal.count then return "active" end
  end
  return "ready"
end

-- "new", "active", "ready" to be finished, or "done".
function quests.status(player, id, area)
  return quests.status_of(player, quests.entry(player, id, area))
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
          news[#news + 1] = phrase("quest-progress",
            {title = entry.title, goal = goal.text, progress = goal.progress, count = goal.count})
        end
      end
    end
    if #news > 0 then return journal end
  end)
  if done then tell(player, table.concat(news, "\n")) end
  return done
end

function quests.count_step(player, id, step, area)
  return quests.credit(player, function(entry, goal)
    return entry.id == id and step ~= nil and goal.step == step and quests.area_of(entry) == area
  end)
end

function quests.advance(player, id, step, area)
  if rules.area(this()) then return rules.ask(player, "advance", id, step) or false end
  return quests.count_step(player, id, step, area)
end

-- Gives false if they have started it before.
function quests.enter(player, entry)
  local done = rules.update(player, "journal", function(journal)
    journal = journal or {}
    if entry_in(journal, entry.id, quests.area_of(entry)) then return end
    table.insert(journal, entry)
    return journal
  end)
  if done then tell(player, phrase("quest-started", {title = entry.title})) end
  return done
end

-- Marks it done, in one step with the exchange that `terms(entry)` gives. If that gives nil, nothing happens.
function quests.close(player, id, area, terms)
  return rules.update(player, "journal", function(journal)
    local entry = entry_in(journal, id, area)
    local deal = entry and (not terms and {} or terms(entry))
    if not deal then return end
    entry.done, entry.text, entry.goals = true, nil, {}
    return journal, deal
  end)
end

-- An area cannot write the journal, so it notes in a field of its own that it has paid.
local function receipt(quest)
  return rules.area(this()):sub(2) .. ".paid." .. quest.id
end

function Quest:status(player)
  local status = quests.status(player, self.id)
  if status == "done" or not (rules.area(this()) and player:get(receipt(self))) then return status end
  rules.ask(player, "close", self.id) -- it was paid by a task that went no further
  return "done"
end

function Quest:start(player)
  local entry = {id = self.id, title = self.title, text = self.text, goals = self.goals, from = this().path}
  if rules.area(this()) then return rules.ask(player, "start", entry) or false end
  return quests.enter(player, entry)
end

local function terms_of(quest, player, entry)
  if quests.status_of(player, entry) ~= "ready" then return end
  local items = {}
  for _, goal in ipairs(entry.goals) do
    if goal.bring then items[#items + 1] = {goal.bring, -goal.count} end
  end
  for _, path in ipairs(quest.items) do items[#items + 1] = {path, 1} end
  return {gold = quest.gold, items = items}
end

local function pay(quest, player)
  local area = rules.area(this())
  local function terms(entry) return terms_of(quest, player, entry) end
  if not area then return quests.close(player, quest.id, nil, terms) end
  local deal = terms(quests.entry(player, quest.id, area))
  if not deal then return false end
  deal.expect, deal.set = {[receipt(quest)] = false}, {[receipt(quest)] = true}
  local done, why = dialog(player).exchange(deal)
  if done then rules.ask(player, "close", quest.id) end
  return done, why
end

-- Takes what was to be brought, pays, and marks it done, all in one step and so only once.
function Quest:finish(player)
  local done, why = pay(self, player)
  if why == "full" or why == "budget" then tell(player, phrase("quest-" .. why)) end
  if not done then return false end
  tell(player, phrase("quest-done", {title = self.title}))
  stats.award(player, self.xp or 0)
  return true
end

return quests
