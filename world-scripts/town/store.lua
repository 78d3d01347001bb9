set_short("The general store")
set_long("Shelves climb out of sight, stocked by someone who could not bear to be asked for a thing and not have it. \z
  A pair of scales stands on the counter. Type #{link list}list#{/link} to see what is for sale. \z
  A #{link look notice}notice#{/link} lists the store's sidelines.")

add_exit("north", "high_street")

add_item("shelves", {"shelf", "stock"}, "Eel spears, egg cosies, left boots. What you can afford is on the #{link list}list#{/link}.")
add_item("scales", {"counter"}, "You may #eweigh#n anything, free of charge. Customers trade across the counter too: \z
  #eoffer THING for PRICE#n.")
add_item("notice", {"sidelines"}, "ALSO A #{link bank}BANK#{/link}: #edeposit 5#n. ALSO THE #{link mail}MAIL#{/link}: #email NAME with THING#n. \z
  ALSO AN #{link auction}AUCTION#{/link} HOUSE: #eauction THING for PRICE#n. IF YOU MUST #etrade#n WITH EACH OTHER, DO IT QUIETLY.")

add_object("npcs/storekeeper")

add_action("weigh", nil, function(ob, rest)
  -- `match` reads words as the core commands do, so `weigh 2.bun` works.
  local thing = match(rest, ob)
  if not thing then return tell(ob, "Weigh what? Name something that you can see.") end
  if thing.kind ~= "item" then return tell(ob, "It would not keep still.") end
  tell(ob, "The scales consider " .. thing.short .. ", and say a pound. They always do.")
end)

add_action("offer", nil, function(seller, rest)
  local words, digits = rest:match("^(.+) for (%d+)")
  local thing = words and #digits < 7 and match(words, seller)
  if not thing or thing:environment() ~= seller then return tell(seller, "Type #eoffer THING for PRICE#n, of something you hold.") end
  state[seller.name] = {thing = thing, price = tonumber(digits)}
  emit(("%s offers %s for %s gold. To take it, type #edeal %s#n."):format(seller.name, thing.short, digits, seller.name))
end)

add_action("deal", nil, function(buyer, rest)
  local seller = match(rest, buyer)
  local offer = seller and seller.kind == "player" and state[seller.name]
  if not offer then return tell(buyer, "Deal with whom? Name someone here who has made an offer.") end
  if not self.askYesNo(("Pay %d gold for %s?"):format(offer.price, offer.thing.short)) then return end
  -- Much may have changed while the buyer thought. `swap` checks both sides, and moves everything or nothing.
  local done, why = swap(seller, {items = {offer.thing}}, buyer, {gold = offer.price})
  if not done then return tell(buyer, why == "gold" and "You cannot afford it." or "The deal falls through.") end
  state[seller.name] = nil
end)
