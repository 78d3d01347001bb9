-- The world's calendar and climate. To change them, put a std/lib/almanac.lua in your world.
return {
  hour = 120, -- in real seconds
  dawn = 6,
  dusk = 20,
  days_in_month = 30,
  -- The season of each month. The catalogue's `month-name` names them.
  months = {"winter", "winter", "spring", "spring", "spring", "summer",
            "summer", "summer", "autumn", "autumn", "autumn", "winter"},
  epoch = 1735688520, -- the Unix time at which year 1 began

  weather_hours = 4, -- how long the weather holds, at least
  -- From fair to foul. Each season's weather drifts along its list, and keeps mostly to the middle.
  weather = {
    spring = {"clear", "clear", "cloudy", "rain", "rain"},
    summer = {"clear", "clear", "clear", "cloudy", "storm"},
    autumn = {"clear", "fog", "cloudy", "rain", "storm"},
    winter = {"clear", "fog", "cloudy", "snow", "snow"},
  },
}
