-- An exit that comes and goes.
set_short("The peat cuttings")
set_fields{outdoors = true, lit = true}

add_exit("west", "crossways")
add_exit("east", "alder_carr")

add_item("peat", {"stacks", "trenches"}, "Three thousand summers, cut into bricks.")
add_item("wheel", {"sluice"}, "If you #{link turn wheel}turn#{/link} it, the drain will empty for a minute. It is a short cut to the quay.")
add_item("drain", "It runs towards the town.")
add_item("board", {"warning", "alders", "sign"}, "ADDERS, THEN WORSE. THEY START IT. #ewield#n SOMETHING, AND BE READY TO #{link flee}flee#{/link}.")

function long()
  return "Black trenches run between stacks of drying peat. A sluice with an iron #{link look wheel}wheel#{/link} governs a drain, which is "
    .. (state.drained and "empty: you could go down it." or "brim full.")
    .. " To the east, where the alders begin, a board warns of things that bite. The crossways are west."
end

add_action("turn", "wheel", function(ob)
  if state.drained then
    cancel("flood")
    return flood()
  end
  state.drained = true
  set_exit("down", "/town/quay")
  emit("The sluice groans, and the drain empties. There is a way #{link down}down#{/link}.")
  after(60, "flood")
end)

function flood()
  state.drained = nil
  set_exit("down", nil)
  emit("The drain fills again.")
end
