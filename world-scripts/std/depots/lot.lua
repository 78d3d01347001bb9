-- One lot at auction. It holds the items and the standing bid, `lot.bid`.
-- Any more gold than that is `state.creditor`'s, so a bid that was cut short simply goes back.
inherit("../lib/society/depot")
local goods = require("../lib/society/goods")
local records = require("../lib/society/records")

local LAST_CALL = 60 -- seconds that a bid always leaves for another
local RETRY = 60 -- for a player who has no room for what is theirs

local function notify(player, news)
  local lot = state.lot
  records.notify(player, phrase("auction-news", {news = news, lot = lot.number, thing = lot.name, amount = lot.bid}))
end

local function pay_creditor()
  local surplus = this():get("gold") - (state.owner and 0 or state.lot.bid)
  return surplus == 0 or deliver({gold = surplus}, state.creditor)
end

-- A lot is listed for everyone, and again for its seller.
local function list(row)
  records.lots:set(records.key(state.lot.seller.id, state.lot.number), row)
  records.lots:set(records.key("all", state.lot.number), row)
end

-- An item may have rotted away, or never have come.
local function is_whole()
  return #contents() >= state.lot.count
end

-- Decides in one turn who has the items and who the gold.
local function close()
  local lot = state.lot
  local sold = lot.bidder and is_whole()
  state.owner = sold and lot.bidder or lot.seller
  state.creditor = sold and lot.seller or lot.bidder
  if not state.listed then return end
  notify(lot.seller, sold and "sold" or "unsold")
  if lot.bidder then notify(lot.bidder, sold and "won" or "void") end
end

function settle()
  local lot = state.lot
  if not lot then return end
  if not state.owner then
    if not pay_creditor() then return RETRY end
    if is_whole() and now() < lot.ends then
      state.listed = true
      list(lot)
      return lot.ends - now()
    end
    close()
  end
  list(nil)
  local paid = pay_creditor()
  local delivered = not contents()[1] or deliver({items = contents()}, state.owner)
  if not (paid and delivered) then return RETRY end
  forget()
end

-- `lot` has its `number`, `seller`, `name`, `least` bid, the time that it `ends`, and perhaps a `buyout`.
function exports.open(lot, offer)
  return transact(function()
    lot.bid, lot.count = 0, #offer.items
    state.lot = lot
    return goods.hand(lot.seller, offer, this())
  end)
end

local function is_open()
  return state.lot and not state.owner and now() < state.lot.ends and is_whole()
end

function exports.bid(player, amount)
  return transact(function()
    if not is_open() then return false, phrase("auction-no-lot") end
    local lot = state.lot
    amount = math.min(amount, lot.buyout or amount)
    local buys = amount == lot.buyout
    if player == lot.seller then return false, phrase("auction-own") end
    if player == lot.bidder and not buys then return false, phrase("auction-leading") end
    if amount < lot.least then return false, phrase("auction-too-low", {amount = lot.least}) end
    if not pay_creditor() then return false, phrase("auction-delayed") end

    state.creditor = player
    local paid, why = goods.hand(player, {gold = amount}, this())
    if not paid then return false, why end
    local outbid = lot.bidder
    state.creditor, lot.bidder, lot.bid = outbid, player, amount
    lot.least = math.min(amount + math.max(1, amount // 20), lot.buyout or math.maxinteger)
    lot.ends = buys and now() or math.max(lot.ends, now() + LAST_CALL)
    if outbid and outbid ~= player then notify(outbid, "outbid") end
    return true, not buys and phrase("auction-bid-done", {thing = lot.name, amount = amount}) or nil
  end)
end

function exports.withdraw(player)
  return transact(function()
    if not is_open() then return false, phrase("auction-no-lot") end
    if player ~= state.lot.seller then return false, phrase("auction-not-yours") end
    if state.lot.bidder then return false, phrase("auction-has-bid") end
    state.lot.ends = now()
    return true
  end)
end

function exports.describe()
  return goods.describe{gold = 0, items = contents()}
end
