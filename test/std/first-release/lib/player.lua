-- Every player runs this script. To give players starting fields or hooks of
-- their own, put a std/lib/player.lua in your world: it takes this one's place.
inherit("character")

function long()
  local job = this().job or this().class
  return this().name .. (job and (", " .. tostring(job) .. ",") or "") .. " looks back at you."
end
