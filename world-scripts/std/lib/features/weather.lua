-- `weather`, and word of its changes for those who are outdoors.
local calendar = require("../calendar")
local sky = require("../sky")

local watch
watch, weather_turned = sky.watch("weather_turned", calendar.weather, "weather-turns")

command("weather", {pattern = ""}, function(player)
  watch() -- for someone who was in the game before the feature
  if not sky.is_overhead() then return decline(phrase("weather-indoors")) end
  tell(player, phrase("weather-now", {now = calendar.weather(), part = calendar.date().part}))
end)
