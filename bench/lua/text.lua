-- Text: a shop's description and price list are put together, and wrapped for a narrow screen.
local GOODS = {"iron sword", "oak shield", "healing potion", "coil of rope", "brass lantern", "loaf of bread"}
local MOODS = {"cheerful", "sullen", "half asleep"}

local function capital(text) return text:sub(1, 1):upper() .. text:sub(2) end

local function counted(count, name)
  return count == 1 and "one " .. name or count .. " " .. name .. "s"
end

local function listed(names)
  return table.concat(names, ", ", 1, #names - 1) .. " and " .. names[#names]
end

local function wrap(text, width)
  local lines, from = {}, 1
  while #text - from >= width do
    local to = from + width
    while text:byte(to) ~= 32 do to = to - 1 end
    lines[#lines + 1] = text:sub(from, to - 1)
    from = to + 1
  end
  lines[#lines + 1] = text:sub(from)
  return table.concat(lines, "\n")
end

local function describe(day)
  local stock, rows = {}, {("-"):rep(40)}
  for i, name in ipairs(GOODS) do
    local count = (day + i) % 5 + 1
    stock[i] = counted(count, name)
    rows[#rows + 1] = ("%2d. %-16s %4d gold %5.1f kg"):format(i, capital(name), i * 7 + day % 13, count * 0.3)
  end
  local prose = "It is day " .. day .. " of the fair. The shopkeeper looks " .. MOODS[day % 3 + 1] ..
    ", and on the shelves behind her you see " .. listed(stock) .. "."
  local health = day % 11
  local bar = "[" .. ("#"):rep(health) .. ("."):rep(10 - health) .. "] " .. tostring(health * 10) .. "%"
  return wrap(prose, 60) .. "\n" .. table.concat(rows, "\n") .. "\n" .. bar
end

return function()
  local length = 0
  for day = 1, 700 do length = length + #describe(day) end
  return length
end
