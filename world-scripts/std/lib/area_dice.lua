-- Rolls an area's dice, which are 0 if they make no sense, or would take long to roll.
local rules = require("rules")

return function(dice)
  local is_sane = #tostring(dice) < 20 and not tostring(dice):gsub(" ", ""):find("%d%d%d[dD]")
  local rolled, total = pcall(rules.roll, is_sane and dice or 0)
  return rolled and math.max(0, math.min(math.tointeger(total) or 0, 1000000)) or 0
end
