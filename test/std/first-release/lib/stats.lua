-- A player's health, experience and skills. Any of the world's scripts may use this.
-- In a builder's script, whatever would change a player does nothing.
local rules = require("rules")
local classes = require("classes")
local stats = {}

stats.START = {level = 1, xp = 0, hp = 20, maxhp = 20}
local HP_PER_LEVEL = 5 -- without a class
local TOP_RANK = 10

function stats.get(player, key)
  return player:get(key) or stats.START[key] or 0
end

-- 100 for level 2, 300 for level 3, 600 for level 4.
function stats.xp_for(level)
  return 50 * level * (level - 1)
end

-- Gives the points that it restored.
function stats.heal(player, points)
  local gained
  local done = rules.update(player, "hp", function(hp)
    hp = hp or stats.START.hp
    gained = math.min(points, stats.get(player, "maxhp") - hp)
    if gained > 0 then return hp + gained end
  end)
  return done and gained or 0
end

-- Takes no account of armor. The combat plugin sees to it if this is the end of them.
function stats.hurt(player, points, cause)
  local done = rules.update(player, "hp", function(hp)
    return math.max(0, (hp or stats.START.hp) - math.max(0, points))
  end)
  if done then fire("hurt", player, cause or this()) end
end

local function level_up(player)
  return rules.update(player, "level", function(level)
    level = level or 1
    if stats.get(player, "xp") >= stats.xp_for(level + 1) then return level + 1 end
  end)
end

function stats.award(player, xp)
  if xp <= 0 or not rules.counts(this()) then return end
  player:add("xp", xp)
  tell(player, "You gain " .. xp .. " experience.")
  while level_up(player) do
    local class = classes[player:get("class")]
    local gain = class and class.hp or HP_PER_LEVEL
    rules.update(player, "maxhp", function(maxhp) return (maxhp or stats.START.maxhp) + gain end)
    stats.heal(player, stats.get(player, "maxhp"))
    tell(player, "#gYou are now level " .. player:get("level") .. "!#k")
    fire("level", player)
  end
end

-- Rank 1 takes 10 uses, rank 2 takes 40, rank 3 takes 90.
local function earned(uses)
  return math.min(TOP_RANK, math.floor(math.sqrt((uses or 0) / 10)))
end

function stats.rank(player, skill)
  local class = classes[player:get("class")]
  local free = class and class.skills and class.skills[skill] or 0
  return free + earned((player:get("skills") or {})[skill])
end

-- Counts one use of a skill. Any name will do.
function stats.practice(player, skill)
  local uses
  local done = rules.update(player, "skills", function(skills)
    skills = skills or {}
    uses = (skills[skill] or 0) + 1
    skills[skill] = uses
    return skills
  end)
  if done and earned(uses) > earned(uses - 1) then
    tell(player, "#gYour " .. skill .. " improves to rank " .. stats.rank(player, skill) .. ".#k")
  end
end

return stats
