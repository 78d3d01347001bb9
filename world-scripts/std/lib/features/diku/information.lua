-- `report`, `where`, `scan` and `compare`, and attributes in `score`.
local rules = require("../../area_rules")
local gear = require("../../gear")

command("report", {minor = true, pattern = ""}, function(player)
  local vitals = {hp = player:get("hp"), maxhp = player:get("maxhp"), mp = player:get("mp") or 0}
  instead("say " .. phrase("report-vitals", vitals))
end)

command("where", {minor = true}, function(player, rest)
  local area, lines = environment().path:match("^/[^/]+/"), {phrase("where-heading")}
  for _, other in ipairs(players()) do
    local room = other:environment()
    local is_near = room and (other == player or rules.is_real(room) and room.path:match("^/[^/]+/") == area)
    if is_near and (rest == "" or match_list(rest, {other.name})) then
      lines[#lines + 1] = "  " .. phrase("where-line", {player = other.name, room = room.short})
    end
  end
  tell(player, #lines > 1 and table.concat(lines, "\n") or phrase("where-nobody"))
end)

command("scan", {minor = true}, function(player) tell(player, require("../../scanning")(1)) end)

on("score_shown", function(player)
  local totals, shown = player:get("effect_totals") or {}, {}
  for _, stat in ipairs{"strength", "intelligence", "wisdom", "dexterity", "constitution"} do
    shown[#shown + 1] = ("%s %+d"):format(phrase("stat-name", {stat = stat}), totals[stat] or 0)
  end
  tell(player, "  " .. phrase("score-attributes", {attributes = table.concat(shown, ", ")}))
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
