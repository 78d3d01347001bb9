set_short("The quay")
set_long("The mere lies flat and grey as a pewter plate. A ferry nudges the steps, and far out is an island with a \z
  lighthouse on it. The lane climbs north, and a path follows the shore east to the fen gate.")
set_fields{outdoors = true, lit = true}

add_exit("north", "water_lane")
add_exit("east", "fen_gate")

add_item("mere", {"water", "shore"}, "It gives back the sky, and nothing else.")
add_item("ferry", {"boat", "steps"}, "Tarred, patched and tarred again. #{link talk ferryman}Talk#{/link} to the ferryman to cross.")
add_item("island", {"lighthouse", "isle"}, "Beacon Isle. The guild's librarian takes an interest in it.")
add_item("path", {"gate", "fen"}, "It leads #{link east}east#{/link}, to the fen.")

add_action("swim", nil, function(ob) tell(ob, "You try it with one finger, and decide on the ferry.") end)

add_object("npcs/ferryman")
