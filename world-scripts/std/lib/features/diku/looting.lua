-- `autoloot`, `autogold` and `autosac`: what a player does with a corpse without being told to.
for _, setting in ipairs{"autoloot", "autogold", "autosac"} do
  command(setting, {minor = true, pattern = ""}, function(player)
    player:set(setting, not player:get(setting) or nil)
    tell(player, phrase(player:get(setting) and "auto-on" or "auto-off", {setting = setting}))
  end)
end

-- In a party, each corpse is left to whoever struck the last blow.
on("corpse_left", function(player, corpse)
  if player.kind ~= "player" or corpse:environment() ~= environment() then return end
  local named = "corpse@" .. corpse.id:sub(-8)
  if player:get("autoloot") and #corpse:contents() > 0 then perform("get all from " .. named) end
  for _, thing in ipairs(player:get("autogold") and corpse:contents() or {}) do
    if thing:is("/std/items/coins") then perform(("get coins@%s from %s"):format(thing.id:sub(-8), named)) end
  end
  if player:get("autosac") and #corpse:contents() == 0 then perform("sacrifice " .. named) end
end)
