-- An area's shopkeeper cannot take what is not the area's. So the player, who asked for the sale, makes it on the
-- keeper's terms, and the area's budget pays.
local rules = require("area_rules")
local gear = require("gear")
local phrase, spend_budget = phrase, spend_budget -- in case the script that uses this has globals of these names
local area_shop = {}

local function keeper_here(named)
  local area = rules.area(environment())
  for _, ob in ipairs(area and environment():contents() or {}) do
    local may_be = ob.kind == "npc" and rules.area(ob) == area and ob == (named or ob)
    if may_be and rules.number(ob, "markdown") > 0 then return ob end
  end
end

-- What the keeper would pay, or nil and the key of why not.
local function offer_for(keeper, item)
  local offer = math.floor(rules.number(item, "value") * 1.0 * math.min(100, rules.number(keeper, "markdown")) / 100)
  if offer < 1 then return nil, "sell-worthless" end
  local buys, kind = rules.field(keeper, "buys"), rules.field(item, "type")
  local is_wanted = type(buys) ~= "table"
  for _, each in ipairs(is_wanted and {} or buys) do is_wanted = is_wanted or each == kind end
  if not is_wanted then return nil, "sell-unwanted" end
  if #item:contents() > 0 then return nil, "sell-not-empty" end
  return offer
end

local function speak(keeper, key, variables)
  tell(this(), phrase("shop-says", {keeper = rules.Title(keeper), text = phrase(key, variables)}))
end

local deals = {}

function deals.value(keeper, item, offer)
  speak(keeper, "value-offer", {price = offer, thing = rules.title(item)})
end

function deals.sell(keeper, item, offer)
  local player, title = this(), rules.title(item)
  if spend_budget(keeper, "gold", offer, true) < offer then return speak(keeper, "sell-no-gold") end
  if not dialog(player).exchange(offer, item, -1) then return speak(keeper, "sell-refused") end
  say(player, phrase("sell-seen", {player = player.name, thing = title}))
  destroy(item)
end

-- Gives false if the line is the keeper's own to answer.
function area_shop.answer(verb, words)
  local read, items, named = parse("CARRIED... [to SOMEONE]", words, this())
  local keeper, are_own = read and keeper_here(named), true
  for _, item in ipairs(keeper and items or {}) do are_own = are_own and rules.area(item) == rules.area(keeper) end
  if are_own then return false end
  for _, item in ipairs(items) do
    local offer, why = offer_for(keeper, item)
    if #items > 1 and gear.slot_of(this(), item) then offer, why = nil, "sell-in-use" end
    if offer then deals[verb](keeper, item, offer)
    else speak(keeper, why, {thing = why == "sell-worthless" and rules.Title(item) or rules.title(item)}) end
  end
  return true
end

return area_shop
