-- The date, the hour and the weather. They are worked out from the clock, so nothing is stored or kept awake.
local almanac = require("almanac")
local calendar = {}

local function hours_at(time) return ((time or now()) - almanac.epoch) / almanac.hour end

local function part_of_day(hour)
  if hour == almanac.dawn then return "dawn" end
  if hour == almanac.dusk - 1 then return "dusk" end
  return hour > almanac.dawn and hour < almanac.dusk and "day" or "night"
end

-- `time` is Unix time, and by default now.
function calendar.date(time)
  local hours = hours_at(time)
  local days, hour = math.floor(hours / 24), math.floor(hours % 24)
  local months = days // almanac.days_in_month
  local month = months % #almanac.months + 1
  return {year = months // #almanac.months + 1, month = month, day = days % almanac.days_in_month + 1, hour = hour,
          minute = math.floor(hours % 1 * 60), season = almanac.months[month], part = part_of_day(hour)}
end

function calendar.is_night(time)
  return part_of_day(math.floor(hours_at(time) % 24)) == "night"
end

-- The real seconds until the next hour begins, or until the clock next strikes `hour`.
function calendar.seconds_until(hour, time)
  local hours = hours_at(time)
  return (hour and 24 - (hours - hour) % 24 or 1 - hours % 1) * almanac.hour
end

-- A number from 0 up to 1 that looks like chance, but is the same on every node and after every restart.
local function noise(n)
  for _ = 1, 3 do n = (n ~ n >> 16) * 0x45d9f3b + 1 end
  return (n >> 8 & 0xffff) / 0x10000
end

-- Each spell shares half of its chance with the one before, so a clear sky seldom turns straight to a storm.
function calendar.weather(time)
  local spell = math.floor(hours_at(time) / almanac.weather_hours)
  local kinds = almanac.weather[calendar.date(time).season]
  return kinds[math.floor((noise(spell) + noise(spell - 1)) / 2 * #kinds) + 1]
end

return calendar
