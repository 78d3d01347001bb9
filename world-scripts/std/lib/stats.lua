-- A player's health, experience and skills. Any of the world's scripts may use this.
-- In a home, whatever would change a player does nothing. An area has to ask the player.
-- Edition 2
local rules = require("area_rules")
local phrase = phrase -- in case the script that uses this has a global of that name
local stats = {}

stats.START = {level = 1, xp = 0, hp = 20, maxhp = 20}
local HP_PER_LEVEL = 5 -- without a class
local TOP_RANK = 10
local me = this()

-- For a field that is not set, as in a world whose std/lib/player does not inherit std/lib/character.
local function default(key)
  local script = (key == "hp" or key == "maxhp") and blueprint("player")
  return script and (script.fields.maxhp or script.fields.hp) or stats.START[key] or 0
end

function stats.get(player, key)
  return player:get(key) or default(key)
end

-- 100 for level 2, 300 for level 3, 600 for level 4.
function stats.xp_for(level)
  return 50 * level * (level - 1)
end

-- Gives the points that it restored.
function stats.heal(player, points)
  if rules.area(me) then return rules.ask(player, "heal", points) or 0 end
  local gained
  local done = rules.update(player, "hp", function(hp)
    hp = hp or default("hp")
    gained = math.min(points, stats.get(player, "maxhp") - hp)
    if gained > 0 then return hp + gained end
  end)
  return done and gained or 0
end

-- Takes no account of armor. The combat plugin sees to it if this is the end of them.
-- With `spare`, it leaves them their last point.
function stats.hurt(player, points, cause, spare)
  if rules.area(me) then return rules.ask(player, "hurt", points) end
  local done = rules.update(player, "hp", function(hp)
    hp = hp or default("hp")
    return math.max(spare and math.min(1, hp) or 0, hp - math.max(0, points))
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
  if xp <= 0 then return end
  if not rules.counts(this()) then return rules.ask(player, "award", xp) end
  player:add("xp", xp)
  tell(player, phrase("experience-gained", {count = xp}))
  while level_up(player) do
    local class = require("classes")[player:get("class")]
    local gain = class and class.hp or HP_PER_LEVEL
    rules.update(player, "maxhp", function(maxhp) return (maxhp or default("maxhp")) + gain end)
    stats.heal(player, stats.get(player, "maxhp"))
    tell(player, phrase("level-gained", {level = player:get("level")}))
    fire("level", player)
  end
end

-- Rank 1 takes 10 uses, rank 2 takes 40, rank 3 takes 90.
local function earned(uses)
  return math.min(TOP_RANK, math.floor(math.sqrt((uses or 0) / 10)))
end

-- A caller who has read the player's totals already may pass them.
function stats.rank(player, skill, totals)
  local class = player:get("class")
  class = class and require("classes")[class]
  local free = class and class.skills and class.skills[skill] or 0
  local lent = (totals or require("totals_of")(player))[skill] or 0
  return free + lent + earned((player:get("skills") or {})[skill])
end

-- Counts one use of a skill. Any name will do.
function stats.practice(player, skill)
  if rules.area(me) then return rules.ask(player, "practice", skill) end
  local uses
  local done = rules.update(player, "skills", function(skills)
    skills = skills or {}
    uses = (skills[skill] or 0) + 1
    skills[skill] = uses
    return skills
  end)
  if done and uses % 10 == 0 and earned(uses) > earned(uses - 1) then
    local name = phrase("skill-name", {skill = skill})
    tell(player, phrase("skill-improved", {skill = name, rank = stats.rank(player, skill)}))
  end
end

return stats
