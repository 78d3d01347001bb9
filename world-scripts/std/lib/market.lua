-- The shopkeepers of one room. Each is offered a line in turn, and works out here whom it is for.
local rules = require("area_rules")
local shelf = require("shelf")
local market = {}

-- Only shopkeepers have a `markup`. The world's and builders' do not mix.
function market.keepers()
  local keepers = {}
  for _, ob in ipairs(environment():contents()) do
    local is_peer = ob ~= this() and ob.kind == "npc" and rules.is_real(ob) == rules.is_real(this())
      and rules.area(ob) == rules.area(this())
    if ob == this() or is_peer and rules.field(ob, "markup") then keepers[#keepers + 1] = ob end
  end
  return keepers
end

function market.is_keeper(ob)
  for _, keeper in ipairs(market.keepers()) do
    if keeper == ob then return true end
  end
  return false
end

-- What another keeper's export gives, or nil if it fails.
function market.ask(keeper, name, ...)
  local answered, result = pcall(call, keeper, name, ...)
  if answered then return result end
end

-- Reads `keg from cooper`, for which Spanish says `to`. Gives the words, and the keeper if one is named.
function market.addressed(player, rest)
  local read, words, keeper = parse("[TEXT] [from|to SOMEONE]", rest, player)
  if read and keeper and market.is_keeper(keeper) then return words or "", keeper end
  return rest
end

-- Which of these keepers sells what the words name. Gives also its place in that keeper's list, and how many.
local function stockist(keepers, words)
  local names, places = {}, {}
  for _, keeper in ipairs(keepers) do
    for n, ware in ipairs(keeper == this() and shelf.names() or market.ask(keeper, "wares") or {}) do
      names[#names + 1], places[#places + 1] = ware, {keeper = keeper, number = n}
    end
  end
  local at, count, whole = match_list(words, names)
  return at and {keeper = places[at].keeper, number = places[at].number, count = count, whole = whole}
end

-- What `buy` asks for: the `keeper`, and if it is understood, the `number` in that keeper's list and the `count`.
function market.order(player, rest)
  local numbers = "^%d+[%s*]*%d*$"
  local by_name = not rest:match(numbers) and stockist(market.keepers(), rest)
  -- A ware may be called `a letter from home`.
  if by_name and by_name.whole then return by_name end
  local words, keeper = market.addressed(player, rest)
  if words:match(numbers) then
    local count, number = words:match("^(%d+)[%s*]+(%d+)$")
    return {keeper = keeper or this(), number = tonumber(number or words), count = tonumber(count) or 1}
  end
  if keeper then return stockist({keeper}, words) or {keeper = keeper} end
  return by_name or {keeper = this()}
end

return market
