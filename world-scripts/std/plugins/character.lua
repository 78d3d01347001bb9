-- Choosing a class, and seeing how one is getting on. Classes and skills are stored under their English names.
-- Edition 2
local rules = require("../lib/rules")
local stats = require("../lib/stats")
local gear = require("../lib/gear")

local function class_name(class) return require("../lib/choosing").class_name(class) end

command("class", {aliases = {"classes"}}, function(player, rest) require("../lib/choosing").choose(player, rest) end)

local function calling_of(player)
  local class, job = player:get("class"), player:get("job")
  if class and job then return phrase("score-class-and-job", {class = class_name(class), job = tostring(job)}) end
  return class and class_name(class) or job and tostring(job) or phrase("score-no-class")
end

command("score", {aliases = {"sc", "stats"}, pattern = ""}, function(player)
  local dice, bonus = gear.damage(player)
  local sheet = {player = player.name, calling = calling_of(player), armor = gear.armor(player),
                 damage = dice .. (bonus > 0 and " + " .. bonus or bonus < 0 and " - " .. -bonus or "")}
  for _, key in ipairs{"level", "hp", "maxhp", "xp", "gold"} do sheet[key] = stats.get(player, key) end
  sheet.next = stats.xp_for(sheet.level + 1)
  tell(player, phrase("score-sheet", sheet))
  fire("score_shown", player)
end)

command("skills", {pattern = ""}, function(player)
  local padding = require("../lib/choosing").padding
  local known = {fighting = true, dodging = true, healing = true, gathering = true}
  for skill in pairs(player:get("skills") or {}) do known[skill] = true end
  local lines = {phrase("skill-list")}
  for _, skill in ipairs(rules.keys(known)) do
    local name, rank = phrase("skill-name", {skill = skill}), tostring(stats.rank(player, skill))
    lines[#lines + 1] = "  " .. phrase("skill-line",
      {skill = name .. padding(name, 10), rank = rank .. padding(rank, 2), about = phrase("skill-about", {skill = skill})})
  end
  tell(player, table.concat(lines, "\n"))
end)

add_menu("score", function(player, thing) return thing == player and phrase("score-menu") end)
add_menu("skills", function(player, thing) return thing == player and phrase("skill-menu") end)
add_menu("class", function(player, thing) return thing == player and not player.class and phrase("class-menu") end)
