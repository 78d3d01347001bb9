-- Choosing a class, and seeing how one is getting on.
local rules = require("../lib/rules")
local stats = require("../lib/stats")
local gear = require("../lib/gear")
local classes = require("../lib/classes")

command("class", {aliases = {"classes"}, usage = "class [NAME]", help = "Lists the classes, or chooses yours, for good."}, function(player, rest)
  local name, current = rest:lower(), player:get("class")
  if classes[name] then
    if not self.exchange{expect = {class = false}, set = {class = name}} then
      return tell(player, "You are already a " .. tostring(current) .. ".")
    end
    tell(player, "You are now a " .. name .. ".")
    fire("class", player)
    return
  end
  local lines = {name == "" and "The classes:" or "There is no such class. There are:"}
  for _, each in ipairs(rules.keys(classes)) do
    lines[#lines + 1] = ("  %-8s %s"):format(each, classes[each].about or "")
  end
  lines[#lines + 1] = current and "You are a " .. tostring(current) .. "."
    or "Choose with #eclass NAME#n, as in #eclass " .. tostring(rules.keys(classes)[1]) .. "#n. The choice is for good."
  tell(player, table.concat(lines, "\n"))
end)

command("score", {aliases = {"sc", "stats"}, help = "Shows your level, health, experience and gold."}, function(player)
  local function get(key) return stats.get(player, key) end
  local dice, bonus = gear.damage(player)
  local class, job = player:get("class"), player:get("job")
  local calling = class and job and tostring(class) .. " and " .. tostring(job) or class or job or "adventurer"
  tell(player, table.concat({
    "#e" .. player.name .. "#n, level " .. get("level") .. " " .. tostring(calling),
    "  Health      " .. get("hp") .. "/" .. get("maxhp"),
    "  Experience  " .. get("xp") .. " (next level at " .. stats.xp_for(get("level") + 1) .. ")",
    "  Damage      " .. dice .. (bonus > 0 and " + " .. bonus or ""),
    "  Armor       " .. gear.armor(player),
    "  Gold        " .. get("gold"),
  }, "\n"))
end)

command("skills", {help = "Lists your skills. They improve with use."}, function(player)
  local known = {fighting = "more damage", dodging = "more armor", healing = "faster mending", gathering = "faster work"}
  for skill in pairs(player:get("skills") or {}) do known[skill] = known[skill] or "" end
  local lines = {"Your skills:"}
  for _, skill in ipairs(rules.keys(known)) do
    lines[#lines + 1] = ("  %-10s rank %-2d  %s"):format(skill, stats.rank(player, skill), known[skill])
  end
  tell(player, table.concat(lines, "\n"))
end)
