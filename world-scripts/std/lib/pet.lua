-- A creature that a pet shop can sell: inherit("/std/lib/pet"). It follows its master, and joins their fights.
needs_edition(2, {"/std/lib/creature"})
inherit("creature")
local rules = require("rules")
local phrase = phrase -- in case the script that uses this has a global of that name

set_fields{peaceful = true}

local function master() return this():get("master") end

function exports.adopt(player)
  this():set("master", player)
  this():set("wanders", false)
  every_ticks(rules.ROUND, "pet_round")
end

-- While its master is logged out it waits where they left it.
function pet_round()
  if not master():environment() then return cancel("pet_round") end
  require("serving").heel(master())
  require("serving").fight_for(master())
end

function on_depart(ob)
  if ob == master() then require("serving").heel(ob) end
end

function on_arrive(ob)
  if ob == master() then every_ticks(rules.ROUND, "pet_round") end
end
