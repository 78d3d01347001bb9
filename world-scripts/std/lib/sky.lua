-- Tells this player, when outdoors, of a change overhead. The features `calendar` and `weather` each keep one watch.
-- Every player loads it at login, so it requires as little as it can.
local calendar = require("calendar")
local sky = {}

local MOST_HOURS = 24 -- that it looks ahead

function sky.is_overhead()
  return environment():get("outdoors") and true or false
end

-- `read(time)` gives how things stand, and the catalogue's `key` says that they have come to that. Gives a function
-- that starts the watch, and the one for the timer of that name, which rings only when there is something to say.
function sky.watch(timer, read, key)
  local function start()
    local current, time = read(), now()
    for _ = 1, MOST_HOURS do
      time = time + calendar.seconds_until(nil, time) + 0.01
      if read(time) ~= current then break end
    end
    after(time - now(), timer, current)
  end

  on("login", start)
  on("logout", function() cancel(timer) end)

  return start, function(before)
    if not this():environment() then return end -- a restart ended their game
    start()
    if read() == before or not sky.is_overhead() or this():attribute("slumber") then return end
    tell(this(), phrase(key, {now = read(), before = before}))
  end
end

return sky
