-- A shopkeeper's own actions answer these. Here they get their help, and an answer where there is no shop.
local function no_shop() return decline("There is no shop here.") end

command("list", {help = "Shows what a shop sells."}, no_shop)
command("buy", {usage = "buy [COUNT] THING", help = "Buys something by its name or its number in the shop's list."}, no_shop)
command("sell", {usage = "sell THING | sell all.THING", help = "Sells something to a shop."}, no_shop)
command("value", {usage = "value THING", help = "Asks what a shop would pay for something."}, no_shop)
