-- What effects add to each stat of a player or a creature. Where effects are off, it reads no field.
local has_handler = has_handler -- in case the script that uses this has a global of that name
local NONE = {}

return function(who)
  return has_handler("effect_apply") and who:get("effect_totals") or NONE
end
