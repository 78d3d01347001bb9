-- A shopkeeper's own actions answer these. Here they are listed in help, and answered where there is no shop.
local rules = require("../lib/area_rules")

local function no_shop() return decline(phrase("shop-none")) end

for _, verb in ipairs{"list", "buy"} do command(verb, no_shop) end

for _, verb in ipairs{"sell", "value"} do
  command(verb, function(_, rest)
    return rules.area(environment()) and require("../lib/area_shop").answer(verb, rest) or no_shop()
  end)
end

local function might_sell(player, thing)
  if thing.kind ~= "item" or thing:environment() ~= player or rules.number(thing, "value") == 0 then return false end
  for _, ob in ipairs(environment():contents()) do
    if ob.kind == "npc" and rules.number(ob, "markdown") > 0 then return true end
  end
end

add_menu("value", function(player, thing) return might_sell(player, thing) and phrase("value-menu") end)
add_menu("sell", function(player, thing) return might_sell(player, thing) and phrase("sell-menu") end)
