-- `auction` and `bid`. Each lot is a /std/depots/lot, which lists itself in a collection.
local lazy = require("../lazy")
local goods = lazy("/std/lib/society/goods")
local orders = require("../society/orders")
local records = require("../society/records")

rooms = nil -- the only rooms where lots are put up and bid for
hours = 24 -- that a lot is open

local MOST_EACH, PAGE = 10, 20
local SEARCHED = 10 -- pages of 100 lots that one search reads
local lots = records.lots

local function line_of(lot)
  local minutes = math.max(1, math.ceil((lot.ends - now()) / 60))
  return phrase("auction-line", {
    lot = lot.number, thing = lot.name, player = lot.seller.name, bid = lot.bid, least = lot.least, buyout = lot.buyout or 0,
    left = minutes > 90 and phrase("auction-hours", {count = (minutes + 30) // 60}) or phrase("auction-minutes", {count = minutes}),
  })
end

local function show(player, rows, more)
  local lines = {}
  for n = 1, math.min(#rows, PAGE) do lines[n] = line_of(rows[n].value) end
  if more and #rows > PAGE then lines[#lines + 1] = phrase("auction-more", {lot = rows[PAGE].value.number}) end
  tell(player, lines[1] and table.concat(lines, "\n") or phrase("auction-none"))
end

local function list(player, words)
  show(player, lots:list{prefix = "all ", after = records.key("all", orders.number(words) or 0), limit = PAGE + 1}, true)
end

local function own_lots(player)
  return lots:list{prefix = player.id .. " ", limit = MOST_EACH}
end

local function search(player, words)
  if words == "" then return orders.usage("auction") end
  local found, last = {}, nil
  for _ = 1, SEARCHED do
    local rows = lots:list{prefix = "all ", after = last}
    for _, row in ipairs(rows) do
      if match_list(words, {row.value.name}) then found[#found + 1] = row end
    end
    if not rows[1] or #found >= PAGE then break end
    last = rows[#rows].key
  end
  show(player, found)
end

local function on_lot(handler)
  return function(player, words)
    local number, more = orders.split(words)
    local lot = orders.number(number) and lots:get(records.key("all", orders.number(number)))
    if not lot then return tell(player, phrase("auction-no-lot")) end
    local _, outcome = handler(player, lot, records.depot("lot", lot.number), more)
    if outcome then tell(player, outcome) end
  end
end

local read = on_lot(function(_, lot, depot) return true, line_of(lot) .. "\n" .. call(depot, "describe") end)
local withdraw = on_lot(function(player, _, depot) return call(depot, "withdraw", player) end)

local function offer_for(player, lot, depot, amount)
  local obstacle = orders.obstacle(player, rooms)
  if obstacle then return false, obstacle end
  if (amount or 0) == 0 then return false, phrase("goods-amount", {most = goods.MOST_GOLD}) end
  return call(depot, "bid", player, amount)
end

local bid_on = on_lot(function(player, lot, depot, words)
  return offer_for(player, lot, depot, words == "" and lot.least or goods.amount(words))
end)

-- Reads `3 50`, which is a lot and an amount, or `50 on 3`.
local function bid(player, words)
  if words == "" then return orders.usage("bid") end
  local is_turned, amount, number = parse("TEXT on|for TEXT", words, player)
  bid_on(player, is_turned and number:match("%S*$") .. " " .. amount or words)
end

local buy = on_lot(function(player, lot, depot)
  if not lot.buyout then return false, phrase("auction-no-buyout", {lot = lot.number}) end
  return offer_for(player, lot, depot, lot.buyout)
end)

-- Reads `sword for 50` or `sword for 50 buyout 200`, and gives the three parts.
local function terms_of(words)
  local buyout
  for at, each, after in words:gmatch("()(%S+)()") do
    if orders.is(each, "buyout") then
      words, buyout = words:sub(1, at - 1), goods.amount(words:sub(after):match("^%s*(.*)")) or 0
      break
    end
  end
  local things, least = words:match("^%s*(%S.*)%s(%-?%d.-)[%s,]*$")
  if not things then return end
  local shorter, link = things:match("^(.*%S)%s+(%S+)%s*$")
  return link and is_among(link, phrase_words("words-link-for")) and shorter or things, goods.amount(least), buyout
end

local function sell(player, words)
  local things, least, buyout = terms_of(words)
  if not least then return false, phrase("auction-terms") end
  if least == 0 or buyout == 0 then return false, phrase("goods-amount", {most = goods.MOST_GOLD}) end
  if buyout and buyout < least then return false, phrase("auction-low-buyout") end
  if #own_lots(player) >= MOST_EACH then return false, phrase("auction-too-many", {count = MOST_EACH}) end
  local offer, why = goods.carried(player, things)
  if not offer then return false, why end
  if offer.gold > 0 then return false, phrase("auction-terms") end
  local lot = {
    number = records.next("lots"), seller = player, name = goods.label(offer.items),
    least = least, buyout = buyout, ends = now() + hours * 3600,
  }
  local done, why = call(records.depot("lot", lot.number), "open", lot, offer)
  return done, why or phrase("auction-opened", {lot = lot.number, thing = lot.name})
end

local function put_up(player, words)
  local obstacle = orders.obstacle(player, rooms)
  if obstacle then return decline(obstacle) end
  tell(player, (select(2, lock("auction", function() return sell(player, words) end))))
end

orders.command("bid", bid)
orders.command("auction", orders.choose({
  list = list, search = search, read = read, sell = put_up, bid = bid, buy = buy, cancel = withdraw,
  mine = function(player) show(player, own_lots(player)) end,
}, function(player, rest)
  if rest == "" then return list(player, "") end
  return (orders.number(rest) and read or put_up)(player, rest)
end), {"auctions"})

on("login", records.catch_up)

-- A lot that has a bid runs to its end, so that the bidder is not let down.
on("account_deleted", function(_, player)
  for _, row in ipairs(own_lots(player)) do call(records.depot("lot", row.value.number), "withdraw", player) end
  records.forget(player)
end)
