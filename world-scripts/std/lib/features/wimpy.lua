-- `wimpy`: a player flees by themselves once their health is low.
needs_edition(2, {"/std/plugins/combat"})
local stats = require("../stats")
local harm = require("../harm")

command("wimpy", function(player, rest)
  local maxhp = stats.get(player, "maxhp")
  local at = rest == "" and maxhp // 5 or is_among(rest, phrase_words("words-channel-off")) and 0
    or math.tointeger(tonumber(rest))
  if not at or at < 0 or at > maxhp // 2 then return tell(player, phrase("wimpy-range", {most = maxhp // 2})) end
  player:set("wimpy", at > 0 and at or nil)
  tell(player, phrase(at > 0 and "wimpy-set" or "wimpy-off", {hp = at}))
end)

on("hurt", function(player)
  local foe, hp = player:attribute("foe"), player:get("hp") or 0
  if not foe or hp <= 0 or hp > (player:get("wimpy") or 0) or harm.is_helpless(player) then return end
  player:set_attribute("foe", nil)
  tell(player, phrase("flee-started"))
  if harm.escape() then return tell(player, phrase("flee-done")) end
  tell(player, phrase("flee-failed"))
  fire("fight_joined", player, foe)
end)
