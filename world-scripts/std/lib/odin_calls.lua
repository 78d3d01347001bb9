-- The calls of /std/lib/odin that read or change the player, who is the first argument of each.
local quests = require("quests")
local rules = require("rules")
local stats = require("stats")
local type, move, needs_edition = type, move, needs_edition -- Ported scripts often have globals of these names.
local calls = {}

-- Amounts are often worked out by division, and those servers drop the fraction.
local function whole(amount)
  if type(amount) ~= "number" then return amount end
  return math.tointeger((math.modf(amount))) or amount
end

-- Items and gold

-- Some scripts put whether to announce the item in place of the count.
function calls.gainItem(_, item, count)
  return self.exchange(0, item, count ~= true and whole(count) or 1)
end

-- Nobody has an item that the world lacks, so a script can be ported before all that it asks about.
function calls.itemQuantity(_, item)
  if type(item) == "number" and not path_by_number("item", item) then return 0 end
  return self.itemCount(item)
end

function calls.haveItem(player, item, count) return calls.itemQuantity(player, item) >= (count or 1) end
function calls.canHold(_, item, count) return self.canHold(item, whole(count)) end
function calls.getMeso(player) return player:get("gold") or 0 end
function calls.gainMeso(_, amount) return self.exchange(whole(amount)) end

-- Levels and jobs

function calls.getName(player) return player.name end
function calls.getLevel(player) return stats.get(player, "level") end
function calls.getJobId(player) return player:get("job") or 0 end
function calls.changeJob(_, job) self.setJob(job) end
calls.changeJobById = calls.changeJob

-- A loss never costs a level.
function calls.gainExp(player, amount)
  amount = whole(amount)
  if amount >= 0 then return stats.award(player, amount) end
  rules.update(player, "xp", function(xp)
    return xp and math.max(xp + amount, math.min(xp, stats.xp_for(calls.getLevel(player))))
  end)
end

-- Maps

function calls.getMapId(player)
  local room = player:environment()
  return room and (room:get("number") or room.path) or -1
end

function calls.warp(player, map)
  local room = type(map) ~= "number" and map or path_by_number("room", map)
  if not room then error("no room has the number " .. map, 0) end
  local moved, why = move(player, room)
  if not moved and why then tell(player, why) end
  return moved
end

-- Players and parties, as the objects that those scripts expect

function calls.getPlayer(player)
  local character = {getId = function() return player.id end}
  for _, name in ipairs{"getName", "getLevel", "getJobId", "getMapId", "getMeso", "getParty"} do
    character[name] = function() return calls[name](player) end
  end
  character.getMapid = character.getMapId -- as a party's member spells it
  return character
end

-- Gives a Lua list the methods of a Java one.
local function as_java_list(list)
  local methods = {size = function() return #list end}
  function methods.get(first, second) return list[(second or first) + 1] end
  function methods.iterator()
    local at = 0
    return {hasNext = function() return at < #list end, next = function() at = at + 1 return list[at] end}
  end
  return setmetatable(list, {__index = methods})
end

function calls.getParty(player)
  local members = {}
  for n, member in ipairs(party_of(player)) do members[n] = calls.getPlayer(member) end
  if #members < 2 then return nil end
  as_java_list(members)
  return {getMembers = function() return members end, getLeader = function() return members[1] end}
end

function calls.isLeader(player)
  local members = party_of(player)
  return #members > 1 and members[1] == player
end

-- Quests. One that nothing defines is only a mark, which the journal does not show.

local NOT_STARTED, STARTED, COMPLETED = 0, 1, 2

-- Puts `entry` in place of whatever the journal has of the world's quest, with no check and no reward. Nil forgets it.
local function overwrite(player, id, entry)
  return (rules.update(player, "journal", function(journal)
    local kept = {}
    for _, other in ipairs(journal or {}) do
      if other.id ~= id or quests.area_of(other) then kept[#kept + 1] = other end
    end
    kept[#kept + 1] = entry
    return kept
  end))
end

local function id_of(quest)
  needs_edition(2, {"/std/lib/quests"})
  return type(quest) == "table" and quest.id or tostring(whole(quest))
end

function calls.getQuestStatus(player, quest)
  local entry = quests.entry(player, id_of(quest))
  return not entry and NOT_STARTED or entry.done and COMPLETED or STARTED
end

function calls.isQuestStarted(player, quest) return calls.getQuestStatus(player, quest) == STARTED end
function calls.isQuestCompleted(player, quest) return calls.getQuestStatus(player, quest) == COMPLETED end
calls.isQuestActive, calls.isQuestFinished = calls.isQuestStarted, calls.isQuestCompleted

function calls.startQuest(player, quest)
  local id = id_of(quest)
  if quests.defined[id] then return quests.defined[id]:start(player) end
  return not quests.entry(player, id) and overwrite(player, id, {id = id, goals = {}})
end

function calls.forceStartQuest(player, quest)
  if calls.isQuestCompleted(player, quest) then overwrite(player, id_of(quest), nil) end
  return calls.startQuest(player, quest)
end

function calls.forceCompleteQuest(player, quest)
  local id = id_of(quest)
  local known = quests.defined[id] or quests.entry(player, id) or {}
  return not calls.isQuestCompleted(player, id)
    and overwrite(player, id, {id = id, title = known.title, done = true, goals = {}})
end

function calls.completeQuest(player, quest)
  local id = id_of(quest)
  if quests.defined[id] then return quests.defined[id]:finish(player) end
  if (quests.entry(player, id) or {}).title then
    error("this script cannot pay for the quest " .. id .. ": require the library that defines it", 0)
  end
  return calls.forceCompleteQuest(player, id)
end

function calls.forfeitQuest(player, quest)
  return calls.isQuestStarted(player, quest) and overwrite(player, id_of(quest), nil)
end

return calls
