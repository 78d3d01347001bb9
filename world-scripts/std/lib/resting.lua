-- What rest and sleep restore.
local stats = require("stats")
local resting = {}

-- The health that one round of rest restores.
function resting.recovery(player)
  return 1 + stats.get(player, "maxhp") // 20 + stats.rank(player, "healing")
end

-- The attribute `drained` says that there is something else for rest to restore, such as mana.
function resting.is_rested(player)
  return stats.get(player, "hp") >= stats.get(player, "maxhp") and not player:attribute("drained")
end

return resting
