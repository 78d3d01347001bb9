-- Gold and items on their way between players. Goods are one side of a `swap`: {gold=, items=, inside=}.
local rules = require("../area_rules")
local goods = {}

goods.MOST_GOLD = 1000000000
local MOST_THINGS = 100 -- with all that they hold

-- Reads `30`, `30 gold` or `1,000 coins`. `all gold` is `all`, if that is given.
function goods.amount(words, all)
  local count, unit = words:match("^(-?%d[%d,.]*)%s*(.*)$")
  if not count then count, unit = words:match("^(%S+)%s+(.+)$") end
  if not count or unit ~= "" and not is_among(unit, phrase_words("words-gold")) then return end
  if is_among(count, phrase_words("words-all")) then return all end
  if not count:find("^-?%d") then return end
  -- What is not a whole number within bounds is 0, which everyone refuses.
  local digits = count:gsub("[,.](%d%d%d)", "%1")
  return digits:find("^%d+$") and tonumber(digits .. ".0") <= goods.MOST_GOLD and tonumber(digits) or 0
end

local function parts_of(words)
  local parts, part = {}, {}
  for word in (words:gsub(",%s", " , ") .. " ,"):gmatch("%S+") do
    if word ~= "," and not is_among(word, phrase_words("words-order-and")) then part[#part + 1] = word
    elseif part[1] then parts[#parts + 1], part = table.concat(part, " "), {} end
  end
  return parts
end

-- Reads `sword, 2 pears and 30 gold`. `pick(words)` gives a list of things, or nil and a refusal; so does this.
function goods.read(words, purse, pick)
  local whole = not goods.amount(words, purse) and pick(words)
  local read, seen = {gold = 0, items = {}}, {}
  for _, part in ipairs(whole and {words} or parts_of(words)) do
    local gold = goods.amount(part, math.min(purse, goods.MOST_GOLD))
    if gold then
      if gold == 0 or gold > goods.MOST_GOLD - read.gold then return nil, phrase("goods-amount", {most = goods.MOST_GOLD}) end
      read.gold = read.gold + gold
    else
      local things, why = pick(part)
      if not things then return nil, why end
      for _, thing in ipairs(things) do
        if not seen[thing] then read.items[#read.items + 1], seen[thing] = thing, true end
      end
    end
  end
  if read.gold > purse then return nil, phrase("goods-short", {amount = purse}) end
  if read.gold == 0 and not read.items[1] then return nil, phrase("goods-what") end
  return read
end

-- Lists what is inside the items, so that `swap` refuses them if that changes. Gives the goods, or nil and a refusal.
function goods.seal(player, offer)
  local all = table.move(offer.items, 1, #offer.items, 1, {})
  for _, thing in ipairs(all) do
    if #all > MOST_THINGS then return nil, phrase("goods-too-many", {count = MOST_THINGS}) end
    -- A thing from a home would go back there from a depot.
    if not rules.is_real(thing) then return nil, phrase("goods-builders") end
    if fire("consign", player, thing, thing) then return nil, phrase("goods-bound", {thing = rules.title(thing)}) end
    for _, inner in ipairs(goods.within(thing)) do
      -- The world's thing in an area's box stays its owner's, and so could not be delivered.
      if rules.area(thing) and rules.counts(inner) then
        return nil, phrase("goods-unpack", {thing = rules.title(inner), box = rules.title(thing)})
      end
      all[#all + 1] = inner
    end
  end
  offer.inside = table.move(all, #offer.items + 1, #all, 1, {})
  return offer
end

function goods.within(thing)
  local exists, things = pcall(thing.contents, thing)
  return exists and things or {}
end

-- The sealed goods that a player names of their own, or nil and a refusal.
function goods.carried(player, words)
  local offer, why = goods.read(words, player:get("gold") or 0, function(part)
    local read, things = parse("CARRIED...", part, player)
    if read then return things end
    return nil, things
  end)
  if not offer then return nil, why end
  return goods.seal(player, offer)
end

-- All that a depot holds.
function goods.held(holder)
  return {gold = holder:get("gold") or 0, items = holder:contents()}
end

function goods.is_empty(offer)
  return offer.gold == 0 and not offer.items[1]
end

-- An area's thing is shown with the area's name, so that it cannot pass for one of the world's.
local function title_of(thing)
  local area = rules.area(thing)
  return area and phrase("goods-of-area", {thing = rules.title(thing), area = area:sub(2)}) or rules.title(thing)
end

local function name_of(thing)
  local inside, title = goods.within(thing), title_of(thing)
  if not inside[1] then return title end
  if rules.field(thing, "closed") or rules.field(thing, "locked") then return phrase("goods-shut", {thing = title}) end
  return phrase("goods-holding", {thing = title, goods = goods.describe{gold = 0, items = inside}})
end

function goods.describe(offer)
  local names, counts = {}, {}
  for _, thing in ipairs(offer.items) do
    local name = name_of(thing)
    if not counts[name] then names[#names + 1] = name end
    counts[name] = (counts[name] or 0) + 1
  end
  for n, name in ipairs(names) do
    if counts[name] > 1 then names[n] = phrase("goods-several", {thing = name, count = counts[name]}) end
  end
  if offer.gold > 0 then table.insert(names, 1, phrase("exchange-gold", {amount = offer.gold})) end
  return names[1] and table.concat(names, ", ") or phrase("goods-nothing")
end

-- A short name for one or more items.
function goods.label(items)
  local title = title_of(items[1])
  for _, thing in ipairs(items) do
    if title_of(thing) ~= title then return phrase("goods-and-more", {thing = title, count = #items - 1}) end
  end
  return items[2] and phrase("goods-several", {thing = title, count = #items}) or title
end

-- Swaps one way. Gives true, or false and a refusal.
function goods.hand(from, offer, to)
  local done, why = swap(from, offer, to, {})
  return done, why and phrase("goods-failed", {reason = why})
end

return goods
