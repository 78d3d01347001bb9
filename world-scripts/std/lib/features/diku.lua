-- Commands that players of Diku, Merc and ROM type by habit.
local rules = require("../rules")
local gear = require("../gear")

for verb, meaning in pairs{read = "look", gossip = "chat", shout = "chat", ooc = "chat", idea = "bug", murder = "kill"} do
  command(verb, {minor = true}, function(_, rest) instead(meaning .. " " .. rest) end)
end

for verb, meaning in pairs{commands = "help", worth = "score"} do
  command(verb, {minor = true}, function() instead(meaning) end)
end

command("save", {minor = true}, function(player) tell(player, phrase("save-needless")) end)

command("where", {minor = true, pattern = ""}, function(player)
  local area, lines = environment().path:match("^/[^/]+/"), {phrase("where-heading")}
  for _, other in ipairs(players()) do
    local room = other:environment()
    if room and (other == player or rules.counts(room) and room.path:match("^/[^/]+/") == area) then
      lines[#lines + 1] = "  " .. phrase("where-line", {player = other.name, room = room.short})
    end
  end
  tell(player, table.concat(lines, "\n"))
end)

command("scan", {minor = true}, function(player)
  local here, lines = environment(), {}
  local exits = here:exits()
  for _, direction in ipairs(rules.keys(exits)) do
    local room, seen = exits[direction], {}
    local way = rules.counts(room) and not room:get("dark") and route(here, room, {limit = 20})
    for _, ob in ipairs(way and #way == 1 and room:contents() or {}) do
      if ob.kind ~= "item" and rules.counts(ob) then seen[#seen + 1] = rules.title(ob) end
    end
    local name = phrase_words("words-direction-" .. direction)[1] or direction
    if #seen > 0 then lines[#lines + 1] = phrase("scan-line", {direction = name, names = table.concat(seen, ", ")}) end
  end
  tell(player, #lines > 0 and table.concat(lines, "\n") or phrase("scan-nobody"))
end)

-- A weapon's average damage, or else its armor.
local function merit(item)
  local damage = rules.counts(item) and item:get("damage")
  if not damage then return rules.number(item, "armor") end
  local count, sides, bonus = tostring(damage):match("^(%d*)d(%d+)([+-]?%d*)$")
  return count and (tonumber(count) or 1) * (sides + 1) / 2 + (tonumber(bonus) or 0) or tonumber(damage) or 0
end

command("compare", {minor = true, pattern = "CARRIED [with|to CARRIED]"}, function(player, item, other)
  local slot = item:get("slot")
  other = other or gear.worn(player)[slot or ""]
  if not slot or not other or other == item or other:get("slot") ~= slot then return decline(phrase("compare-unlike")) end
  local lead = merit(item) - merit(other)
  local verdict = lead > 0 and "better" or lead < 0 and "worse" or "same"
  tell(player, phrase("compare-done", {thing = rules.Title(item), other = rules.title(other), verdict = verdict}))
end)
