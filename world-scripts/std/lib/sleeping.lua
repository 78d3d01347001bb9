-- Who is asleep, for any script. The feature `sleep` has the commands.
local rules = require("area_rules")
local has_handler = has_handler -- in case the script that uses this has a global of that name
local sleeping = {}

local WAKEFUL_SECONDS = 300

function sleeping.is_spellbound(who)
  return has_handler("effect_apply") and ((rules.field(who, "effect_totals") or {}).asleep or 0) > 0
end

-- True of a player who has lain down, a creature that `starts_asleep`, and either under a spell of sleep. It waits.
function sleeping.is_asleep(who)
  if not rules.is_real(who) then return false end
  if sleeping.is_spellbound(who) then return true end
  if who.kind == "player" then return who:attribute("slumber") ~= nil end
  return rules.field(who, "starts_asleep") and not select(2, pcall(who.cache, who, "roused")) or false
end

-- Ends any sleep but a spell's. A creature that is then left alone dozes off again.
function sleeping.wake(who)
  if not (rules.is_real(who) and (rules.counts(this()) or who == this())) then return end
  if who.kind == "player" then fire("roused", who, this())
  elseif rules.field(who, "starts_asleep") then pcall(who.set_cache, who, "roused", true, WAKEFUL_SECONDS) end
end

return sleeping
