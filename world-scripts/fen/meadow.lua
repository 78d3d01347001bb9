set_short("The water meadow")
set_long("Clover and ragged robin grow to the knee, and the whole field hums on one note. A #{link look scarecrow}scarecrow#{/link} stands guard \z
  over nothing in particular. There is a hedge to the north, with a gap in it; the crossways are south.")
set_fields{outdoors = true, lit = true}

add_exit("north", "bee_garden")
add_exit("south", "crossways")

add_item("clover", {"robin", "flowers", "field"}, "Every flower has a bee in it, and another waiting.")
add_item("scarecrow", "It wears a crier's old coat. Its pockets look worth a #{link search scarecrow}search#{/link}.")
add_item("hedge", {"gap"}, "The gap is the shape of someone leaving a bee garden quickly.")

add_object("npcs/hare", {respawn = 120})

add_action("search", nil, function(ob)
  local found = self.exchange{gold = 5, expect = {searched_scarecrow = false}, set = {searched_scarecrow = true}}
  tell(ob, found and "The scarecrow will not miss it." or "You find only straw.")
end)

add_action({"pick", "get"}, "clover", function(ob)
  -- A handle outlives its object, so ask before trusting one that was kept.
  local last = ob:attribute("clover")
  if last and last:exists() then return tell(ob, "Leave some for the bees.") end
  ob:set_attribute("clover", clone("items/clover", ob)) -- made from that script, in the player's hands
  tell(ob, "You pick a clover, and count. Three.")
end)
