-- A virtual room that nobody enters, and that really holds gold and items for players.
-- It writes whose they are in `state` before any `swap`, so that `settle()` can always finish the job.
-- The script that inherits this defines `settle()`, which gives the seconds until it should run again, or nil.
local goods = require("goods")

local RETRY = 5

set_virtual()
set_short(phrase("society-depot"))
set_fields{gold = 0}

function can_enter() return false, phrase("society-closed") end

-- Runs `work` and then `settle`, one caller at a time. If an error cuts in, the timer takes over.
function transact(work)
  after(RETRY, "transact")
  return lock("depot", function()
    after(RETRY, "transact") -- Whoever had the lock may have cancelled it.
    local results = work and table.pack(work()) or {n = 0}
    local wait = settle()
    if wait then after(math.max(0, wait), "transact") else cancel("transact") end
    return table.unpack(results, 1, results.n)
  end)
end

-- Destroys goods that are held here, with all that is inside them.
function discard(offer)
  for _, thing in ipairs(offer.items or {}) do
    discard{items = goods.within(thing)}
    destroy(thing)
  end
  if offer.gold then this():add("gold", -offer.gold) end
end

-- Gives whether the goods have left. Those of a deleted account are destroyed, so that they hold nobody else up.
function deliver(offer, player)
  local done, why = swap(this(), offer, player, {})
  if why ~= "gone" or role_of(player) then return done end
  discard(offer)
  return true
end

-- An empty depot that remembers nothing leaves no record.
function forget()
  for key in pairs(state) do state[key] = nil end
end
