-- Where a creature may wander.
local rules = require("area_rules")
local wandering = {}

local function area_of(ob)
  return ob.path:match("^/home/[^/]+/") or ob.path:match("^/[^/]+/")
end

-- A step into a virtual room may stock it with another wanderer, so left to themselves they would fill a wilderness.
local function may_wander_to(room)
  if area_of(room) ~= area_of(this()) then return false end
  if not room.id:find("@", 1, true) then return true end
  for _, ob in ipairs(environment():contents()) do
    if ob.kind == "player" then return true end
  end
end

-- The directions that it may take from where it stands.
function wandering.ways()
  local exits, ways = environment():exits(), {}
  for _, direction in ipairs(rules.keys(exits)) do
    if may_wander_to(exits[direction]) then ways[#ways + 1] = direction end
  end
  return ways
end

return wandering
