-- One side of a trade, as it is built up. Each of these gives new sealed goods, or nil and a refusal.
local goods = require("goods")
local offers = {}

function offers.nothing()
  return {gold = 0, items = {}, inside = {}}
end

-- The offer as it now stands, without what has left the player's hands or is in the set `dropped`.
function offers.restated(player, offer, dropped)
  local kept, held = {gold = math.min(offer.gold, player:get("gold") or 0), items = {}}, {}
  for _, thing in ipairs(player:contents()) do held[thing] = not (dropped and dropped[thing]) end
  for _, thing in ipairs(offer.items) do
    if held[thing] then kept.items[#kept.items + 1], held[thing] = thing, nil end
  end
  return goods.seal(player, kept)
end

function offers.with(player, offer, more)
  local purse = math.min(player:get("gold") or 0, goods.MOST_GOLD)
  if more.gold > purse - offer.gold then return nil, phrase("goods-short", {amount = purse}) end
  local items, offered, carried = {}, {}, player:contents()
  for _, things in ipairs{offer.items, more.items} do
    for _, thing in ipairs(things) do
      -- To name a pear again is to offer another.
      for _, like in ipairs(offered[thing] and carried or {}) do
        if offered[thing] and not offered[like] and like.path == thing.path and like.short == thing.short then thing = like end
      end
      items[#items + 1], offered[thing] = thing, true
    end
  end
  return offers.restated(player, {gold = offer.gold + more.gold, items = items})
end

local function named(things, words)
  local names, found = {}, {}
  for n, thing in ipairs(things) do names[n] = {short = thing.short, keywords = {thing.name}} end
  local at, count = match_list(words, names)
  if not at then return nil, phrase("trade-not-offered") end
  for n = at, #things do
    if #found < count and things[n].short == things[at].short then found[#found + 1] = things[n] end
  end
  return found
end

function offers.without(player, offer, words)
  if is_among(words, phrase_words("words-all")) then return offers.nothing() end
  if (goods.amount(words) or 0) > offer.gold then return nil, phrase("trade-not-offered") end
  local less, why = goods.read(words, offer.gold, function(part) return named(offer.items, part) end)
  if not less then return nil, why end
  local dropped = {}
  for _, thing in ipairs(less.items) do dropped[thing] = true end
  return offers.restated(player, {gold = offer.gold - less.gold, items = offer.items}, dropped)
end

-- A text that differs if any thing in the offer does.
function offers.ids(offer)
  local ids = {}
  for _, things in ipairs{offer.items, offer.inside} do
    for _, thing in ipairs(things) do ids[#ids + 1] = thing.id end
  end
  table.sort(ids)
  return table.concat(ids, " ")
end

return offers
