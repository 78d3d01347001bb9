-- `pick`, for the doors that a room lists in `pickable` and the containers that have that field.
local rules = require("../../area_rules")

local ROGUE_LEVEL, OTHERS_LEVEL = 7, 25

local function direction_named(words)
  for direction in pairs(environment():exits()) do
    if is_among(words, {direction, table.unpack(phrase_words("words-direction-" .. direction))}) then return direction end
  end
end

-- This runs in the room, as only a room can change its doors. With no direction, it takes the first that will yield.
on("door_picked", function(room, player, _, aim)
  for _, direction in ipairs(rules.counts(room) and room:get("pickable") or {}) do
    if (aim.direction or direction) == direction and door(direction) == "locked" then
      set_door(direction, "closed")
      return tell(player, phrase("pick-done"))
    end
  end
  tell(player, phrase("pick-failed"))
end)

local function pick_container(player, item)
  if not (rules.counts(item) and item:get("pickable")) then return tell(player, phrase("pick-failed")) end
  item:set("locked", false)
  tell(player, phrase("pick-done"))
end

-- The core command of this name picks things up, so a line that names no lock is passed on to it.
command("pick", {minor = true}, function(player, rest)
  if rest:lower():find("^up .") or rest:lower():find(". up$") then return false end
  local direction = direction_named(rest)
  local read, item = parse("THING", rest, player)
  item = not direction and read and item.kind == "item" and item
  if item and not rules.field(item, "locked") then return false end
  local level = player.class == "rogue" and ROGUE_LEVEL or OTHERS_LEVEL
  if (player:get("level") or 1) < level then return tell(player, phrase("pick-too-soon", {level = level})) end
  if item then return pick_container(player, item) end
  if not rules.counts(environment()) then return tell(player, phrase("pick-failed")) end
  fire("door_picked", environment(), player, nil, {direction = direction})
end)
