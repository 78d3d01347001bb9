-- One player's account at the bank. What it holds is the only record, so there is never anything to settle.
inherit("../lib/society/depot")
local goods = require("../lib/society/goods")

local function count(things)
  local total = #things
  for _, thing in ipairs(things) do total = total + count(goods.within(thing)) end
  return total
end

function exports.deposit(player, offer, shelves)
  return lock("depot", function()
    if offer.items[1] and count(contents()) + count(offer.items) > shelves then
      return false, phrase("bank-full", {count = shelves})
    end
    return goods.hand(player, offer, this())
  end)
end

local function stored(words)
  local things = {match(words, this())}
  if things[1] then return things end
  return nil, phrase("bank-not-held")
end

function exports.withdraw(player, words)
  return lock("depot", function()
    local held = goods.held(this())
    if goods.is_empty(held) then return false, phrase("bank-empty") end
    if is_among(words, phrase_words("words-all")) then return goods.hand(this(), held, player) end
    if (goods.amount(words) or 0) > held.gold then return false, phrase("bank-short", {amount = held.gold}) end
    local wanted, why = goods.read(words, held.gold, stored)
    if not wanted then return false, why end
    return goods.hand(this(), wanted, player)
  end)
end

function exports.close()
  lock("depot", function() discard(goods.held(this())) end)
end

function exports.statement()
  local held = goods.held(this())
  return goods.is_empty(held) and phrase("bank-empty") or phrase("bank-holds", {goods = goods.describe(held)})
end
