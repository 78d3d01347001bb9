-- `time`, and word of dawn and dusk for those who are outdoors.
local calendar = require("../calendar")

local watch
watch, calendar_turned = require("../sky").watch("calendar_turned", function(time) return calendar.date(time).part end, "time-turns")

command("time", {aliases = {"date"}, pattern = ""}, function(player)
  local date = calendar.date()
  tell(player, phrase("time-now", {
    clock = ("%d:%02d"):format(date.hour, date.minute), part = date.part, day = date.day, year = tostring(date.year),
    month = phrase("month-name", {month = date.month}), season = phrase("season-name", {season = date.season})}))
  watch() -- for someone who was in the game before the feature
end)
