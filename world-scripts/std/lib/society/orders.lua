-- Reads the commands of mail, boards, the bank, trade and auctions.
local orders = {}

-- The help is handed over, so that a world's own command of the same name is not given it.
function orders.command(verb, handler, aliases)
  command(verb, {aliases = aliases, usage = phrase(verb .. "-usage"), help = phrase(verb .. "-help")}, handler)
end

function orders.is(word, name)
  return is_among(word, phrase_words("words-order-" .. name))
end

-- The first word, and the rest.
function orders.split(words)
  return words:match("^%s*(%S*)%s*(.-)%s*$")
end

-- Makes a handler that picks one of `handlers` by the first word, as `read` in `mail read 2`.
-- `otherwise` is given the whole of any other line.
function orders.choose(handlers, otherwise)
  return function(player, rest)
    local word, more = orders.split(rest)
    for name, handler in pairs(handlers) do
      if orders.is(word, name) then return handler(player, more) end
    end
    return otherwise(player, rest)
  end
end

-- A whole number as a list shows it, with or without its # or its full stop.
function orders.number(words)
  local digits = words:match("^\26?(%d+)%.?$")
  return digits and #digits < 10 and tonumber(digits) or nil
end

function orders.usage(verb)
  return decline(phrase("society-usage", {usage = phrase(verb .. "-usage")}))
end

-- Why the player cannot do business now, if so. `rooms` lists the paths of the only rooms where it is done.
function orders.obstacle(player, rooms)
  if player:attribute("foe") then return phrase("society-fighting") end
  if not rooms then return end
  if type(rooms) == "string" then rooms = {rooms} end
  for _, path in ipairs(rooms) do
    if environment():is(path) then return end
  end
  local first = rooms[1] and find(rooms[1])
  return first and phrase("society-elsewhere", {room = first.short}) or phrase("society-closed")
end

return orders
