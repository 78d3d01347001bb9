-- Rewards a kill, in the VM of the creature that died.
-- Those who fought it share its experience, and the killer has what is left over.
local rules = require("rules")
local stats = require("stats")

return function(killer, foes)
  local xp = math.floor(this():get("xp") or 20 * this():get("level"))
  for _, foe in ipairs(foes) do
    stats.award(foe, xp // #foes + (foe == killer and xp % #foes or 0))
    if rules.area(this()) then rules.ask(foe, "kill") else fire("kill", foe, this()) end
  end
end
