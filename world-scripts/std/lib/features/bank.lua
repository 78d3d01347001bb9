-- `bank`, `deposit` and `withdraw`. Each account is a /std/depots/vault.
local goods = require("../society/goods")
local orders = require("../society/orders")
local records = require("../society/records")

rooms = nil -- the only rooms with a counter
shelves = 50 -- things in one account, with all that they hold

local vaults = collection("std_vaults")

local function vault_of(player)
  local number = vaults:get(player.id)
  if not number then
    local new = records.next("vaults")
    number = vaults:update(player.id, function(old) return old or new end)
  end
  return records.depot("vault", number)
end

local function statement(player)
  local number = vaults:get(player.id)
  tell(player, number and call(records.depot("vault", number), "statement") or phrase("bank-empty"))
end

local function at_counter(verb, business)
  return function(player, words)
    local obstacle = orders.obstacle(player, rooms)
    if obstacle then return decline(obstacle) end
    if words == "" then return orders.usage(verb) end
    local done, why = business(player, words)
    if not done then return tell(player, why) end
    statement(player)
  end
end

local deposit = at_counter("deposit", function(player, words)
  local offer, why = goods.carried(player, words)
  if not offer then return false, why end
  return call(vault_of(player), "deposit", player, offer, shelves)
end)

local withdraw = at_counter("withdraw", function(player, words)
  return call(vault_of(player), "withdraw", player, words)
end)

orders.command("deposit", deposit)
orders.command("withdraw", withdraw)
orders.command("bank", orders.choose({deposit = deposit, withdraw = withdraw}, statement), {"balance"})

add_menu("deposit", function(player, thing)
  return rooms and thing.kind == "item" and not orders.obstacle(player, rooms) and thing:environment() == player
    and phrase("bank-menu")
end)

on("account_deleted", function(_, player)
  local number = vaults:get(player.id)
  if number then call(records.depot("vault", number), "close") end
  vaults:set(player.id, nil)
end)
