-- A room is a title, a description, some exits, and whatever else it declares.
set_short("Market square")
set_fields{outdoors = true, lit = true}

add_exit("north", "chapel")
add_exit("east", "chandlery")
add_exit("south", "water_lane")
add_exit("west", "high_street")

-- Scenery is only looked at. A link sends its command when it is clicked, and is in bold where it cannot be.
add_item("well", {"old well", "water", "coins"}, "Coins glint a long way down. People come here to #{link wish}wish#{/link}.")
add_item("houses", "Each is held up by the next. Nobody likes to ask about the last.")
add_item("chapel", "Its tower has everything but a bell. Type #{link north}north#{/link} to go in.")
add_item("chandlery", {"light"}, "The brightest window in town. Type #{link east}east#{/link} to go in.")
add_item("street", {"high street"}, "The inn, the store and the guild are all to the #{link west}west#{/link}.")
add_item("lane", {"mere"}, "It runs #{link south}south#{/link} to the water, and so does the rain. Type #{link weather}weather#{/link} for more of that.")

add_action({"wish", "whisper"}, nil, "wish")
add_action("make", "wish", "wish")
add_action({"throw", "toss"}, nil, function(ob) tell(ob, "Keep your money. This well takes a plain #{link wish}wish#{/link}.") end)
-- Only players get as far as this: for a builder, `home` is a command.
add_action("home", nil, function(ob) tell(ob, "Homes are for builders. See #{link help building}help building#{/link}.") end)

add_object("npcs/crier")

-- A description that changes is a function. In a Lua string, \z skips the line break and the indentation.
function long()
  local wishes = state.wishes or 0
  return "Crooked houses lean in around an old #{link look well}well#{/link}, as if to hear what is said there. A chapel stands to the north, \z
    and warm light spills from a chandlery to the east. The high street runs west, and a lane slopes south to the mere."
    .. (wishes > 0 and (" Wishes made lately: " .. wishes .. ".") or "")
end

function wish(ob)
  -- Whatever is in `state` is saved, and outlasts restarts and edits. So does a timer.
  state.wishes = (state.wishes or 0) + 1
  after(24 * 60 * 60, "forget")
  tell(ob, "You whisper into the well. It whispers something back, slightly different.")
  say(ob, ob.name .. " whispers into the well.")
  -- An event of this world's own. The room need not know who cares: see plugins/first_steps.
  fire("wish", ob)
end

-- Whoever comes here from a home may have just built it, so the board in Builders' Row is told.
function entered_inv(ob, from)
  if ob.kind == "player" and (from.path or ""):find("^/home/") then send("builders_row", "note", ob) end
end

function forget() state.wishes = nil end
