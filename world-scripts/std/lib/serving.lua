-- What a pet or a charmed creature does for its master. It runs in the creature.
local rules = require("area_rules")
local serving = {}

-- Goes to wherever the master is, except to a builder's room.
function serving.heel(master)
  lock("heel", function()
    local room = master:environment()
    if not room or room == environment() or not rules.counts(room) or not move(this(), room) then return end
    emit(phrase("pet-follows", {pet = rules.Title(this()), player = master.name}))
  end)
end

-- The master has the credit for its blows.
function serving.fight_for(master)
  local foe, harm = master:attribute("foe"), require("harm")
  if not foe or foe == this() or not harm.will_fight(foe) or foe:environment() ~= environment() then return end
  if master:environment() ~= environment() or environment():get("safe") or harm.is_helpless(this()) then return end
  harm.deal(foe, harm.roll(this()), {by = master, what = this().name})
end

return serving
