-- Holds what came with one letter, until it is taken or goes back.
inherit("../lib/society/depot")
local goods = require("../lib/society/goods")
local records = require("../lib/society/records")

local KEPT = 14 * 24 * 60 * 60
local RETRY = 60 * 60 -- for a sender who has no room for it

function settle()
  if not state.key then return end
  local held = goods.held(this())
  if not goods.is_empty(held) then
    if state.letter then
      records.letters:update(state.key, function(filed) return filed or state.letter end)
      state.letter = nil
    end
    if now() < state.due and role_of(state.to) then return state.due - now() end
    if not deliver(held, state.from) then return RETRY end
    records.notify(state.from, phrase("mail-returned", {player = state.to.name}))
  end
  records.letters:update(state.key, function(letter)
    if letter then letter.parcel = nil end
    return letter
  end)
  forget()
end

-- The letter is filed only once its parcel is here.
function exports.post(key, letter, to, offer)
  return transact(function()
    state.key, state.letter, state.from, state.to, state.due = key, letter, letter.from, to, now() + KEPT
    return goods.hand(letter.from, offer, this())
  end)
end

function exports.take(player)
  return transact(function()
    local held = goods.held(this())
    if player ~= state.to or goods.is_empty(held) then return false, phrase("mail-no-parcel") end
    return goods.hand(this(), held, player)
  end)
end

-- A parcel for a deleted account goes back at once.
function exports.review() transact() end

function exports.describe()
  return goods.describe(goods.held(this()))
end
