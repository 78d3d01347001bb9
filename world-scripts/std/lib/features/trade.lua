-- `trade`: two players in one room make offers, and both accept. /std/depots/trade keeps the offers.
local goods = require("../society/goods")
local orders = require("../society/orders")

local INVITATION = 60 -- seconds

-- The attribute `trade` names the player's table, so logging out leaves it.
local function play(player, move, ...)
  local depot = player:attribute("trade")
  if not depot then return decline(phrase("trade-none")) end
  if not call(depot, move, player, ...) then tell(player, phrase("trade-none")) end
end

local function partner_of(player)
  local depot = player:attribute("trade")
  return depot and call(depot, "partner", player)
end

local function invite(player, rest)
  if rest == "" then return play(player, "show") end
  local read, other = parse("with|to SOMEONE", rest, player)
  if not read then return decline(partner_of(player) and phrase("trade-hint") or other) end
  if other.kind ~= "player" or other == player then return decline(phrase("trade-players-only")) end
  if (player:cache("ignored_by") or {})[other] then return tell(player, phrase("tell-ignored", {player = other.name})) end
  local partner = partner_of(player)
  if partner == other then return play(player, "show") end
  if partner then return tell(player, phrase("trade-busy", {player = partner.name})) end
  if partner_of(other) then return tell(player, phrase("trade-other-busy", {player = other.name})) end

  -- Each notes their own wish before reading the other's, so two who ask at once still meet.
  local is_new = player:cache("trade_invited") ~= other
  player:set_cache("trade_invited", other, INVITATION)
  if other:cache("trade_invited") == player then return call("/std/depots/trade", "introduce", player, other) end
  tell(player, phrase("trade-invited", {player = other.name}))
  if is_new then tell(other, phrase("trade-invitation", {player = player.name})) end
end

local function add(player, words)
  if not partner_of(player) then return decline(phrase("trade-none")) end
  local offer, why = goods.carried(player, words)
  if not offer then return tell(player, why) end
  return play(player, "add", offer)
end

local function accept(player, words)
  local obstacle = orders.obstacle(player)
  if obstacle then return tell(player, obstacle) end
  return play(player, "accept", orders.number(words))
end

orders.command("trade", orders.choose({
  add = add,
  accept = accept,
  remove = function(player, words) return play(player, "remove", words) end,
  cancel = function(player) return play(player, "cancel") end,
}, invite))

add_menu("trade", function(player, thing) return thing.kind == "player" and thing ~= player and phrase("trade-menu") end)
