-- What a new player starts with, and `outfit`. The plugin that inherits this lists it with `kit(path, class)`.
local rules = require("../rules")
local gear = require("../gear")

local TOP_LEVEL, PAUSE = 5, 600
local pieces = {}

function kit(path, class)
  if path:sub(1, 1) ~= "/" then error("kit: give the whole path, such as /town/items/cudgel", 2) end
  table.insert(pieces, {path = path, class = class})
end

local function carries(path)
  for _, item in ipairs(contents()) do
    if item:is(path) then return true end
  end
end

local function lacking(player)
  local worn, paths, filled = gear.worn(player), {}, {}
  for _, piece in ipairs(pieces) do
    local slot = (blueprint(piece.path) or error("kit: there is no item at " .. piece.path, 0)).fields.slot
    if (piece.class or player.class) == player.class and not (slot and (worn[slot] or filled[slot])) then
      filled[slot or piece.path] = true
      if not carries(piece.path) then paths[#paths + 1] = piece.path end
    end
  end
  return paths
end

-- It is worth nothing, or `outfit` would be a way to make gold.
local function hand_out(player, paths)
  local titles = {}
  for at, path in ipairs(paths) do
    local item = clone(path, player)
    item:set("value", 0)
    if item:get("slot") then
      gear.put(player, item:get("slot"), item)
      fire("item_equipped", player, item, item)
    end
    titles[at] = rules.title(item)
  end
  if #titles > 0 then tell(player, phrase("outfit-done", {things = table.concat(titles, ", ")})) end
end

on("login", function(player)
  if player:get("outfitted") or (player:get("xp") or 0) > 0 then return end
  hand_out(player, lacking(player))
  player:set("outfitted", true)
end)

command("outfit", {pattern = ""}, function(player)
  if (player:get("level") or 1) > TOP_LEVEL then return tell(player, phrase("outfit-too-old", {level = TOP_LEVEL})) end
  local paths = lacking(player)
  if #paths == 0 then return tell(player, phrase("outfit-needless")) end
  if not require("../effects").cooldown(player, "outfit", PAUSE) then return tell(player, phrase("outfit-too-soon")) end
  hand_out(player, paths)
end)
