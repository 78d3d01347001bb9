-- Ready-made gestures: `bow`, `bow to ann`.
local rules = require("../lib/rules")
local socials = require("../lib/socials")

local function gesture(social, player, rest)
  local mine, theirs, link = table.unpack(social)
  local words = rest:lower():gsub("^at%s+", ""):gsub("^to%s+", ""):gsub("^" .. link .. "%s+", "")
  local target = words ~= "" and rules.someone(words) or nil
  if words ~= "" and not target then return decline("You see nobody like that here.") end
  if is_muted(player) then return tell(player, "You have been muted.") end

  local function ending(viewer)
    if not target or target == player then return "." end
    return (link == "" and " " or " " .. link .. " ") .. (viewer == target and "you" or rules.title(target)) .. "."
  end
  local deaf = player:cache("ignored_by") or {}
  for _, ob in ipairs(environment():contents()) do
    if ob == player then tell(ob, "You " .. mine .. ending(ob))
    elseif not deaf[ob] then tell(ob, player.name .. " " .. theirs .. ending(ob)) end
  end
end

for _, verb in ipairs(rules.keys(socials)) do
  command(verb, {usage = verb .. " [SOMEONE]", help = "A gesture. socials lists them all."}, function(player, rest)
    return gesture(socials[verb], player, rest)
  end)
end

command("socials", {help = "Lists the gestures. Any may be aimed at someone: bow to ann."}, function(player)
  tell(player, "Gestures: " .. table.concat(rules.keys(socials), ", ") .. ".")
end)
