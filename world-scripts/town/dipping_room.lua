-- An activity: something that takes time, and that walking away interrupts.
set_short("The dipping room")
set_long("A copper vat mutters over a slow fire. Wicks dangle from a wheel above it, ready for anyone who cares to \z
  #{link dip}dip#{/link} one. A century of drips has rounded off the floor. Steps go down into the #{link look dark}dark#{/link}, and \z
  there are #{link recipes}recipes#{/link} on the wall.")

add_exit("west", "chandlery", {door = "door", closed = true, reset = 120})
add_exit("down", "wax_hole")

add_item("vat", {"copper", "wax", "fire"}, "The wax is the colour of weak tea, and never quite still.")
add_item("wicks", {"wheel"}, "Every candle in town began as one of these. You could #{link dip}dip#{/link} one.")
add_item("drips", {"floor"}, "Somewhere under there is the last chandler's other shoe.")
add_item("steps", {"dark"}, "They go #{link down}down#{/link}. Dip a taper first, and type #elight taper#n.")
add_item("recipes", {"wall"}, "Type #{link recipes}recipes#{/link} to read them, and #ecraft#n to follow one.")

add_action("dip", nil, function(ob)
  busy() -- from here on, moving or fighting ends this task
  local finished = false
  finally(function() -- runs however it ends
    if not finished then tell(ob, "You let the wick fall into the vat.") end
  end)
  for _, stage in ipairs{"You lower a wick into the wax.", "Again. It thickens.", "And again."} do
    tell(ob, stage)
    wait_ticks(4)
  end
  finished = true
  self.exchange(0, "items/taper", 1)
end)
