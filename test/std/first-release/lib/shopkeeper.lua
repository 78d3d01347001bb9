-- An NPC that buys and sells: inherit("/std/lib/shopkeeper"), then sells(path, options).
inherit("creature")
local rules = require("rules")

set_fields{peaceful = true, markup = 100, markdown = 50}

local MOST_AT_ONCE = 20
local wares = {}

function sells(path, options)
  local ware = {path = full_path(path)}
  for key, value in pairs(options or {}) do
    if key ~= "price" and key ~= "stock" and key ~= "restock" then
      error("sells: there is no option " .. tostring(key) .. "; the options are price, stock, restock", 2)
    end
    ware[key] = math.tointeger(value)
    if not ware[key] or ware[key] < 0 then error("sells: " .. key .. " should be a whole number, 0 or more", 2) end
  end
  wares[#wares + 1] = ware
end

local function speak(player, text)
  tell(player, rules.Title(this()) .. ' says, "' .. text .. '"')
end

local function percent(value, field)
  return math.floor(math.min((tonumber(value) or 0) * 1.0 * this():get(field) / 100, math.maxinteger))
end

-- A builder's shop cannot take gold, so it gives its wares away.
local function price_of(ware, value)
  if not rules.counts(this()) then return 0 end
  return ware.price or math.max(1, percent(value, "markup"))
end

-- `state.sold[path]` has the time of each sale that has yet to be made good, so no timer is needed.
local function sales_of(ware)
  state.sold = state.sold or {}
  local sales = state.sold[ware.path] or {}
  while ware.restock and sales[1] and now() >= sales[1] + ware.restock do table.remove(sales, 1) end
  state.sold[ware.path] = sales
  return sales
end

local function left_of(ware)
  return ware.stock and math.max(0, ware.stock - #sales_of(ware))
end

local function shelf()
  local found = {}
  for _, ware in ipairs(wares) do
    local item = blueprint(ware.path)
    if item then found[#found + 1] = {ware = ware, item = item, price = price_of(ware, item.fields.value)} end
    if not item then print("sells: there is no item at " .. ware.path) end
  end
  return found
end

-- By its number in the list, by whole words, or else by their beginnings.
local function choose(words)
  local all = shelf()
  if words:match("^%d+$") then return all[tonumber(words)] end
  for _, ending in ipairs{" ", ""} do
    for _, each in ipairs(all) do
      local names = (" " .. table.concat(each.item.keywords, " ") .. " " .. each.item.short .. " the a an "):lower()
      local fits = true
      for word in words:lower():gmatch("%S+") do fits = fits and names:find(" " .. word .. ending, 1, true) end
      if fits then return each end
    end
  end
end

add_action("list", nil, function(player)
  local lines = {rules.Title(this()) .. " sells:"}
  for n, each in ipairs(shelf()) do
    local left = left_of(each.ware)
    local note = left == 0 and " (sold out)" or left and " (" .. left .. " left)" or ""
    lines[n + 1] = ("%3d. %5d gold  %s#n#k%s"):format(n, each.price, each.item.short, note)
  end
  if #lines == 1 then return speak(player, "I have nothing to sell.") end
  tell(player, table.concat(lines, "\n"))
end)

add_action("buy", nil, function(player, rest)
  if rest == "" then return speak(player, "Buy what? Type list to see what I have.") end
  local count, words = rest:match("^(%d+)[%s*]+(.+)$")
  count, words = tonumber(count) or 1, words or rest
  if count < 1 or count > MOST_AT_ONCE then return speak(player, "Buy from 1 to " .. MOST_AT_ONCE .. " at a time.") end
  local chosen = choose(words) or choose((words:gsub("(%a)s$", "%1")))
  if not chosen then return speak(player, "I don't sell that. Type list to see what I have.") end
  local ware, price = chosen.ware, chosen.price * 1.0 * count
  if price > math.maxinteger then return speak(player, "Nobody has that much gold.") end
  price = math.floor(price)
  -- The exchange waits, and without the lock a second buyer could be promised the last one meanwhile.
  lock("till", function()
    local left = left_of(ware) or count
    if left < count then return speak(player, left == 0 and "That is sold out." or "I have only " .. left .. ".") end
    local done, why = self.exchange(-price, ware.path, count)
    if why == "gold" then return speak(player, "That is " .. price .. " gold, which is more than you have.") end
    if not done then return speak(player, why == "full" and "You cannot carry any more." or "I cannot sell you that.") end
    for _ = 1, ware.stock and count or 0 do table.insert(sales_of(ware), now()) end
    say(player, player.name .. " buys " .. chosen.item.short .. ".")
  end)
end)

local function deals_in(kind)
  local buys = this():get("buys")
  for _, each in ipairs(buys or {}) do
    if each == kind then return true end
  end
  return buys == nil
end

-- What the shop would pay, or nil and why not. It never pays more than it asks.
local function offer_for(item)
  local value = rules.number(item, "value")
  local offer = percent(value, "markdown")
  for _, ware in ipairs(wares) do
    if item:is(ware.path) then offer = math.min(offer, price_of(ware, value)) end
  end
  if not rules.counts(this()) or offer < 1 then return nil, rules.Title(item) .. " is worth nothing to me." end
  if not deals_in(item:get("type")) then return nil, "I don't deal in things like " .. rules.title(item) .. "." end
  if #item:contents() > 0 then return nil, "Empty " .. rules.title(item) .. " first." end
  return offer
end

-- Calls `deal` with each thing that the words mean and the shop would buy.
local function appraise(player, words, deal)
  local gear = require("gear")
  local items = gear.choose(player, words, false)
  if #items == 0 then return speak(player, words == "" and "Which of your things?" or "You are not carrying that.") end
  for _, item in ipairs(items) do
    local offer, why = offer_for(item)
    if #items > 1 and gear.slot_of(player, item) then speak(player, "You are using " .. rules.title(item) .. ".")
    elseif offer then deal(item, offer)
    else speak(player, why) end
  end
end

add_action("value", nil, function(player, rest)
  appraise(player, rest, function(item, offer)
    speak(player, "I would give you " .. offer .. " gold for " .. rules.title(item) .. ".")
  end)
end)

add_action("sell", nil, function(player, rest)
  appraise(player, rest, function(item, offer)
    if not self.exchange(offer, item, -1) then return speak(player, "I cannot take that just now.") end
    say(player, player.name .. " sells " .. rules.title(item) .. ".")
    destroy(item)
  end)
end)

function on_talk(player)
  speak(player, "Type list to see my wares, then buy. I can value what you carry, if you want to sell.")
end
