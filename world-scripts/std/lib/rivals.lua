-- What passes between this player and another who may be their foe.
local rules = require("area_rules")
local rivals = {}

-- Whether this player and another may fight to the death here. That is never so in a builder's home or a safe room,
-- within a party, or during or just after a duel between the two.
function rivals.may_kill(other)
  local me, room = this(), environment()
  if other == me or not rules.is_real(room) or room:get("safe") then return false end
  if not fire("pvp", me, other, nil, {pvp = room:get("pvp"), is_start = room == start_room()}) then return false end
  for _, member in ipairs(party_of(me)) do
    if member == other then return false end
  end
  return me:attribute("duel") ~= other and me:cache("truce") ~= other
end

-- Tells the players in a room, but for the two whom it is about.
function rivals.tell_others(room, one, other, text)
  for _, ob in ipairs(room:contents()) do
    if ob.kind == "player" and ob ~= one and ob ~= other then tell(ob, text) end
  end
end

return rivals
