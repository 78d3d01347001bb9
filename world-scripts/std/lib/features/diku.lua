-- Commands that players of Diku, Merc and ROM type by habit.
needs_edition(2, {"/std/lib/creature"})
local rules = require("../area_rules")
local gear = require("../gear")

for verb, meaning in pairs{read = "look", gossip = "chat", shout = "chat", ooc = "chat", idea = "bug", murder = "kill"} do
  command(verb, {minor = true}, function(_, rest) instead(meaning .. " " .. rest) end)
end

for verb, meaning in pairs{commands = "help", worth = "score", count = "who", whois = "who"} do
  command(verb, {minor = true}, function() instead(meaning) end)
end

for verb, meaning in pairs{exa = "look", st = "stand", sit = "rest", note = "board", autogold = "autoloot", ["."] = "chat"} do
  command(verb, {minor = true, help = phrase("same-as", {verb = meaning})}, function(_, rest) instead(meaning .. " " .. rest) end)
end

add_help("prompt")

command("report", {minor = true, pattern = ""}, function(player)
  local vitals = {hp = player:get("hp"), maxhp = player:get("maxhp"), mp = player:get("mp") or 0}
  instead("say " .. phrase("report-vitals", vitals))
end)

command("save", {minor = true}, function(player) tell(player, phrase("save-needless")) end)

command("where", {minor = true, pattern = ""}, function(player)
  local area, lines = environment().path:match("^/[^/]+/"), {phrase("where-heading")}
  for _, other in ipairs(players()) do
    local room = other:environment()
    if room and (other == player or rules.is_real(room) and room.path:match("^/[^/]+/") == area) then
      lines[#lines + 1] = "  " .. phrase("where-line", {player = other.name, room = room.short})
    end
  end
  tell(player, table.concat(lines, "\n"))
end)

command("scan", {minor = true}, function(player) tell(player, require("../scanning")(1)) end)

command("visible", {minor = true, pattern = ""}, function(player)
  fire("effect_remove", player, nil, nil, {stat = "invisible"})
  tell(player, phrase("visible-done"))
end)

for _, setting in ipairs{"autoloot", "autosac"} do
  command(setting, {minor = true, pattern = ""}, function(player)
    player:set(setting, not player:get(setting) or nil)
    tell(player, phrase(player:get(setting) and "auto-on" or "auto-off", {setting = setting}))
  end)
end

-- In a party, each corpse is left to whoever struck the last blow.
on("corpse_left", function(player, corpse)
  if player.kind ~= "player" or corpse:environment() ~= environment() then return end
  local named = "corpse@" .. corpse.id:sub(-8)
  if player:get("autoloot") and #corpse:contents() > 0 then perform("get all from " .. named) end
  if player:get("autosac") and #corpse:contents() == 0 then perform("sacrifice " .. named) end
end)

-- A weapon's average damage, or else its armor.
local function merit(item)
  local damage = rules.is_real(item) and item:get("damage")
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
