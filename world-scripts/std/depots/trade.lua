-- The table at which two players trade. It holds only their offers: the goods stay in their hands until one `swap`.
inherit("../lib/society/depot")
local goods = require("../lib/society/goods")
local offers = require("../lib/society/offers")
local records = require("../lib/society/records")

local IDLE = 10 * 60
local PAUSE = 2 -- seconds after the other's change, in which an acceptance cannot have been meant for it

local function other_than(player)
  for each in pairs(state.offers) do
    if each ~= player then return each end
  end
end

local function finish(outcome)
  local traders = state.offers or {}
  cancel("expire")
  forget()
  for player in pairs(traders) do
    if player:environment() and player:attribute("trade") == this().id then tell(player, phrase("trade-ended", {outcome = outcome})) end
  end
end

function expire()
  after(IDLE, "expire") -- in case this task is ended before it has the lock
  lock("depot", function() finish("idle") end)
end

local function are_together(player, other)
  local room = player:environment()
  return room and room == other:environment() and other:attribute("trade") == this().id
end

local function show(player)
  local other = other_than(player)
  tell(player, phrase("trade-table", {
    player = other.name, mine = state.shown[player], theirs = state.shown[other], round = state.round,
  }))
end

-- Any change voids an acceptance.
local function change(player, offer)
  state.offers[player], state.shown[player] = offer, goods.describe(offer)
  state.round, state.changed[player] = state.round + 1, now()
  for each in pairs(state.offers) do
    if state.accepted then tell(each, phrase("trade-voided")) end
    show(each)
  end
  state.accepted = nil
  after(IDLE, "expire")
end

-- Shows both players any offer that is no longer what they saw, and gives whether there was one.
local function has_drifted()
  local drifted = false
  for player, offer in pairs(state.offers) do
    local current = offers.restated(player, offer) or offers.nothing()
    if offers.ids(current) ~= offers.ids(offer) or goods.describe(current) ~= state.shown[player] then
      change(player, current)
      drifted = true
    end
  end
  return drifted
end

-- Makes an export that gives false if the player has no trade here, and else true.
local function move_of(play)
  return function(player, ...)
    local given = table.pack(...)
    return lock("depot", function()
      if not (state.offers and state.offers[player]) then return false end
      if not are_together(player, other_than(player)) then finish("apart") else play(player, table.unpack(given, 1, given.n)) end
      return true
    end)
  end
end

-- The bare path opens every table, so that two players who ask at once get one between them.
function exports.introduce(one, other)
  lock("depot", function()
    if one:cache("trade_invited") ~= other or other:cache("trade_invited") ~= one then return end
    local depot = records.depot("trade", records.next("trades"))
    for _, player in ipairs{one, other} do
      player:set_cache("trade_invited", nil)
      player:set_attribute("trade", depot)
    end
    call(depot, "open", one, other)
  end)
end

function exports.open(one, other)
  state.offers = {[one] = offers.nothing(), [other] = offers.nothing()}
  state.shown = {[one] = phrase("goods-nothing"), [other] = phrase("goods-nothing")}
  state.round, state.changed = 1, {}
  after(IDLE, "expire")
  tell(one, phrase("trade-begun", {player = other.name}))
  tell(other, phrase("trade-begun", {player = one.name}))
end

function exports.partner(player)
  local other = state.offers and state.offers[player] and other_than(player)
  return other and are_together(player, other) and other or nil
end

exports.show = move_of(function(player)
  if not has_drifted() then show(player) end
end)

exports.cancel = move_of(function() finish("cancelled") end)

local function amend(how)
  return move_of(function(player, what)
    local offer, why = how(player, state.offers[player], what)
    if offer then change(player, offer) else tell(player, why) end
  end)
end

exports.add, exports.remove = amend(offers.with), amend(offers.without)

-- `round` is that of the offers which the player clicked on, if they did.
exports.accept = move_of(function(player, round)
  local other = other_than(player)
  if has_drifted() then return end
  if round and round ~= state.round or not round and now() < (state.changed[other] or 0) + PAUSE then
    tell(player, phrase("trade-just-changed"))
    return show(player)
  end
  if state.accepted ~= other then
    tell(player, phrase("trade-waiting", {player = other.name}))
    if not state.accepted then tell(other, phrase("trade-accepted", {player = player.name, round = state.round})) end
    state.accepted = player
    return
  end
  -- The acceptance is spent first, so that no error can leave it to be used again.
  state.accepted = nil
  local done, why = swap(player, state.offers[player], other, state.offers[other])
  if done then return finish("done") end
  for each in pairs(state.offers) do tell(each, phrase("trade-failed", {reason = why})) end
  has_drifted()
end)
