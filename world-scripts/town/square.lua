set_short("Market square")

add_exit("north", "chapel")
add_exit("east", "chandlery")

add_item("well", {"old well", "water"}, "Coins glint a long way down. People come here to #ewish#n.")
add_action("wish", nil, "wish")

add_object("npcs/crier")

-- A description that changes is a function. Fixed text needs only set_long.
function long()
  local wishes = state.wishes or 0
  return "Crooked houses lean in around an old well, as if to hear what is said there. "
    .. "A chapel stands to the north, and warm light spills from a chandlery to the east."
    .. (wishes > 0 and (" Wishes made today: " .. wishes .. ".") or "")
end

function wish(ob)
  -- Whatever is in `state` is saved, and outlasts restarts and edits.
  state.wishes = (state.wishes or 0) + 1
  after(24 * 60 * 60, "forget")
  tell(ob, "You whisper into the well. It whispers something back, slightly different.")
  say(ob, ob.name .. " whispers into the well.")
end

function forget() state.wishes = nil end
