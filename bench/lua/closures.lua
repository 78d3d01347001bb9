-- Closures: quests subscribe to events, and loot is picked with filter, map and fold.
local function emitter()
  local handlers = {}
  local function on(event, handler)
    handlers[event] = handlers[event] or {}
    table.insert(handlers[event], handler)
  end
  local function emit(event, ...)
    for _, handler in ipairs(handlers[event] or {}) do handler(...) end
  end
  return on, emit
end

local function filter(list, keep)
  local kept = {}
  for _, item in ipairs(list) do
    if keep(item) then kept[#kept + 1] = item end
  end
  return kept
end

local function map(list, change)
  local changed = {}
  for i, item in ipairs(list) do changed[i] = change(item) end
  return changed
end

local function fold(list, total, add)
  for _, item in ipairs(list) do total = add(total, item) end
  return total
end

local function quest(prey, wanted, reward)
  local count = 0
  return function(kind)
    if kind ~= prey then return end
    count = count + 1
    if count % wanted == 0 then reward(count) end
  end
end

local KINDS = {"rat", "wolf", "orc", "troll"}

return function()
  local on, emit = emitter()
  local gold, xp, loot = 0, 0, {}
  for i = 1, 12 do loot[i] = {level = i, value = i * i % 17} end
  for i = 1, 8 do on("kill", quest(KINDS[i % 4 + 1], i + 2, function(count) xp = xp + count end)) end
  on("kill", function(_, level)
    local dropped = filter(loot, function(item) return item.level <= level end)
    local prices = map(dropped, function(item) return item.value * level // 3 end)
    emit("sale", fold(prices, 0, function(total, price) return total + price end))
  end)
  on("sale", function(price) gold = gold + price end)
  for i = 1, 3000 do emit("kill", KINDS[i % 4 + 1], i % 12 + 1) end
  return gold + xp
end
