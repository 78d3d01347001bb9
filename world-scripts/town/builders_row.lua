-- The way to the builders' homes. Each has an `out` that leads back to the square.
set_short("Builders' Row")
set_long("Doors stand along both sides of the street, with no houses behind them that you can see. Each opens on a \z
  place that somebody has made up. #{link read board}Read#{/link} the board to learn whose, and then #evisit#n one by name.")
set_fields{outdoors = true, lit = true}

add_exit("west", "water_lane")

add_item("doors", {"street", "houses"}, "Nothing behind them can hurt you or pay you, and #{link recall}recall#{/link} always brings you back.")
add_item("board", {"names"}, "It lists the builders. #{link read board}Read#{/link} it.")

local function home_of(name)
  return find("/home/" .. name .. "/home") -- nil if there is no such room
end

-- The square and plugins/builders send this, so that the board also lists those who are away.
function exports.note(player)
  state.notices = state.notices or {}
  if home_of(player.name) then state.notices[player.name] = state.notices[player.name] or "" end
end

-- `public` lets builders' scripts call it: call("/town/builders_row", "advertise", "A maze, with tea.")
exports.advertise = public(function(text)
  -- caller() cannot be forged, so a builder writes only their own line.
  local name = caller().path:match("^/home/([^/]+)/")
  local builder = name and find_player(name)
  if not builder or is_muted(builder) then return false, "only a builder's room or thing can advertise" end
  if #tostring(text) > 60 then return false, "60 characters at most" end
  state.notices = state.notices or {}
  state.notices[builder.name] = tostring(text):gsub("[#%c]", " ")
  return true
end)

-- A granted area can put up a poster, which costs 10 gold of its daily budget.
exports.post = public(function(text)
  local area = granted_area(caller())
  if not area or #tostring(text) > 60 then return false, "only an area can post, and 60 characters at most" end
  if spend_budget(caller(), "gold", 10, true) == 0 then return false, "a poster costs 10 gold" end
  state.poster = ("A poster from %s says: %s"):format(area, (tostring(text):gsub("[#%c]", " ")))
  return true
end)

local function read_board(ob)
  if state.poster then tell(ob, state.poster) end
  for _, player in ipairs(players()) do exports.note(player) end
  local lines = {}
  for name, notice in pairs(state.notices or {}) do
    if home_of(name) then lines[#lines + 1] = ("  #{link visit %s}visit %s#{/link}  %s"):format(name, name, notice) end
  end
  table.sort(lines)
  if #lines == 0 then return tell(ob, "The board says: PLOTS TO LET. Nobody has built here yet. A wizard can make you a builder.") end
  tell(ob, "The board says:\n" .. table.concat(lines, "\n"))
end

add_action({"read", "list"}, nil, read_board)
add_action("look", "board", read_board)

add_action({"visit", "knock", "enter"}, nil, function(ob, rest)
  if rest == "" then return read_board(ob) end
  local builder = find_player(rest:match("^[^%s%p]*")) -- %a would match only the letters A to Z
  local name = builder and builder.name or rest:sub(1, 21):match("^%a+")
  local home = name and home_of(name)
  if not home then return tell(ob, "No door has that name on it. #{link read board}Read#{/link} the board.") end
  local moved, why = move(ob, home)
  if not moved then tell(ob, why) end
end)
