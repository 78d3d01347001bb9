-- Whether there is light to see by. A room in a home is never dark, and a lamp from one lights nothing.
local rules = require("lazy")("/std/lib/area_rules")
local totals_of = require("totals_of")
local light = {}

local function shines(ob) return ob.lit and ob.kind ~= "player" and rules.is_real(ob) end

-- Whether the room needs a light now, or will at some hour.
function light.may_be_dark(room)
  return not room.lit and rules.is_real(room) and (room:get("dark") or room:get("outdoors")) and true or false
end

-- A light counts on the ground or in anyone's hands, and not inside a container. `lit` is public, so nothing is woken.
local function has_light(room)
  for _, ob in ipairs(room:contents()) do
    if shines(ob) then return true end
    for _, held in ipairs(ob.kind ~= "item" and ob:contents() or {}) do
      if shines(held) then return true end
    end
  end
  return false
end

function light.is_dark(room)
  if not light.may_be_dark(room) then return false end
  return (room:get("dark") or require("calendar").is_night()) and not has_light(room)
end

-- Why this player cannot see the room that they are in: "blind" or "dark". Nil if they can.
-- `is_dark` saves asking again about a room that the caller has just asked about.
function light.why_unseen(player, is_dark)
  local totals = totals_of(player)
  if (totals.blind or 0) > 0 then return "blind" end
  if is_dark == false then return nil end
  if (totals.infravision or 0) > 0 or player:get("infravision") then return nil end
  if is_dark == nil then
    local room = player:environment()
    is_dark = room and light.is_dark(room)
  end
  return is_dark and "dark" or nil
end

return light
