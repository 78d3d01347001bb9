set_name("spyglass", {"glass"})
set_short("a brass spyglass")
set_fields{type = "treasure", slot = "held", value = 60}

-- Runs once in each spyglass's life, so each has its own number.
function on_create() state.number = math.random(100, 999) end

-- Runs on the thing that moved.
function on_moved(from)
  if environment().kind == "player" then state.finder = state.finder or environment().name end
end

function long()
  return "Maker's number " .. state.number .. ", and worth a good deal at the store."
    .. (state.finder and (" It was found by " .. state.finder .. ".") or "")
end
