-- Gives a text of who is in each direction from here, as far as that many rooms. A shut door or a dark room ends a line.
local rules = require("area_rules")

local function beyond(room, direction)
  local next_room = room:exits()[direction]
  if not next_room or not rules.is_real(next_room) or next_room:get("dark") then return end
  local way = route(room, next_room, {limit = 20})
  return way and #way == 1 and next_room
end

return function(rooms)
  local lines = {}
  for _, direction in ipairs(rules.keys(environment():exits())) do
    local room, seen = environment(), {}
    for _ = 1, rooms do
      room = room and beyond(room, direction)
      for _, ob in ipairs(room and room:contents() or {}) do
        if ob.kind ~= "item" and rules.is_real(ob) then seen[#seen + 1] = rules.title(ob) end
      end
    end
    local name = phrase_words("words-direction-" .. direction)[1] or direction
    if #seen > 0 then lines[#lines + 1] = phrase("scan-line", {direction = name, names = table.concat(seen, ", ")}) end
  end
  return #lines > 0 and table.concat(lines, "\n") or phrase("scan-nobody")
end
