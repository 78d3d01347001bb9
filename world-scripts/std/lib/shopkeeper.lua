-- An NPC that buys and sells: inherit("/std/lib/shopkeeper"), then sells(path, options).
inherit("creature")
local rules = require("area_rules")
local shelf = require("shelf")
local market = require("market")

set_fields{peaceful = true, markup = 100, markdown = 50}

local MOST_AT_ONCE = 20

function sells(path, options)
  local ware = {path = full_path(path)}
  for key, value in pairs(options or {}) do
    if key ~= "price" and key ~= "stock" and key ~= "restock" then
      error("sells: there is no option " .. tostring(key) .. "; the options are price, stock, restock", 2)
    end
    ware[key] = math.tointeger(value)
    if not ware[key] or ware[key] < 0 then error("sells: " .. key .. " should be a whole number, 0 or more", 2) end
  end
  table.insert(shelf.wares, ware)
end

local function speak(player, key, variables)
  tell(player, phrase("shop-says", {keeper = rules.Title(this()), text = phrase(key, variables)}))
end

local function supply(player, chosen, count)
  local ware, price = chosen.ware, chosen.price * 1.0 * count
  if price > math.maxinteger then return speak(player, "buy-beyond-price") end
  price = math.floor(price)
  -- The exchange waits, and without the lock a second buyer could be promised the last one meanwhile.
  lock("till", function()
    local left = shelf.left_of(ware) or count
    if left < count then return speak(player, left == 0 and "buy-sold-out" or "buy-few-left", {count = left}) end
    local done, why = self.exchange(-price, ware.path, count)
    if why == "gold" then return speak(player, "buy-too-dear", {price = price}) end
    if not done then return speak(player, why == "full" and "get-full" or "buy-refused") end
    for _ = 1, ware.stock and count or 0 do table.insert(shelf.sales_of(ware), now()) end
    say(player, phrase("buy-seen", {player = player.name, thing = chosen.item.short}))
  end)
end

-- A click in the list comes here, so that it takes a second one to spend gold.
local function present(player, chosen)
  local question = phrase("shop-offer", {thing = rules.Title(chosen.item) .. "#n#k", price = chosen.price})
  local choice = self.askMenu(question, {phrase("shop-buy-one"), phrase("shop-buy-several"), phrase("shop-not-now")})
  if choice == 1 then supply(player, chosen, 1) end
  if choice == 2 then supply(player, chosen, self.askNumber(phrase("shop-how-many"), 2, 1, MOST_AT_ONCE)) end
end

function exports.wares() return shelf.names() end
function exports.listing() return shelf.listing(true) end

-- Returning false leaves a line to another keeper.
add_action("list", nil, function(player, rest)
  local words, named = market.addressed(player, rest)
  if named and named ~= this() then return false end
  local chosen = words:match("^%d+$") and shelf.choose(words)
  if chosen then return present(player, chosen) end
  local keepers, lists = market.keepers(), {}
  for _, keeper in ipairs(named and {named} or keepers) do
    if keeper == this() then lists[#lists + 1] = shelf.listing(#keepers > 1)
    else lists[#lists + 1] = market.ask(keeper, "listing") end
  end
  if #lists == 0 then return speak(player, "shop-empty") end
  tell(player, table.concat(lists, "\n"))
end)

add_menu("list", function() return phrase("shop-menu") end)

add_action("buy", nil, function(player, rest)
  if rest == "" then return speak(player, "buy-what") end
  local order = market.order(player, rest)
  if order.keeper ~= this() then return false end
  local chosen, count = shelf.all()[order.number or 0], order.count
  if not chosen then return speak(player, "buy-unknown") end
  if count == math.maxinteger then count = math.max(1, shelf.left_of(chosen.ware) or count) end
  if count < 1 or count > MOST_AT_ONCE then return speak(player, "buy-too-many", {most = MOST_AT_ONCE}) end
  supply(player, chosen, count)
end)

local function deals_in(kind)
  local buys = this():get("buys")
  for _, each in ipairs(buys or {}) do
    if each == kind then return true end
  end
  return buys == nil
end

-- What the shop would pay, or nil and the key of why not. It never pays more than it asks.
local function offer_for(item)
  local value = rules.number(item, "value")
  local offer = shelf.percent(value, "markdown")
  for _, ware in ipairs(shelf.wares) do
    if item:is(ware.path) then offer = math.min(offer, shelf.price_of(ware, value)) end
  end
  if not rules.is_real(this()) or offer < 1 then return nil, "sell-worthless" end
  if not deals_in(item:get("type")) then return nil, "sell-unwanted" end
  if #item:contents() > 0 then return nil, "sell-not-empty" end
  return offer
end

function exports.would_buy(items)
  for _, item in ipairs(items) do
    if offer_for(item) then return true end
  end
  return false
end

local function is_for_another(items)
  local keepers = market.keepers()
  if #keepers == 1 or exports.would_buy(items) then return false end
  for _, keeper in ipairs(keepers) do
    if keeper ~= this() and market.ask(keeper, "would_buy", items) then return true end
  end
end

-- Calls `deal` with each thing that the words mean and the shop would buy.
local function appraise(player, words, deal)
  local read, items, named = parse("CARRIED... [to SOMEONE]", words, player)
  if not read then return speak(player, words == "" and "sell-what" or "naming-not-carried") end
  if named and not market.is_keeper(named) then return speak(player, "sell-to-stranger") end
  if named and named ~= this() or not named and is_for_another(items) then return false end
  for _, item in ipairs(items) do
    local offer, why = offer_for(item)
    if #items > 1 and require("gear").slot_of(player, item) then offer, why = nil, "sell-in-use" end
    if offer then deal(item, offer)
    else speak(player, why, {thing = why == "sell-worthless" and rules.Title(item) or rules.title(item)}) end
  end
end

add_action("value", nil, function(player, rest)
  return appraise(player, rest, function(item, offer)
    speak(player, "value-offer", {price = offer, thing = rules.title(item)})
  end)
end)

add_action("sell", nil, function(player, rest)
  return appraise(player, rest, function(item, offer)
    local done, why = self.exchange(offer, item, -1)
    if not done then return speak(player, why == "budget" and "sell-no-gold" or "sell-refused") end
    say(player, phrase("sell-seen", {player = player.name, thing = rules.title(item)}))
    destroy(item)
  end)
end)

function on_talk(player)
  speak(player, "shop-greeting")
end
