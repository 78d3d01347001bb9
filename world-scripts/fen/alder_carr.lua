set_short("The alder carr")
set_long("Alders stand on their own roots, above water the colour of stewed tea. A shed skin hangs from a twig. Large \z
  paw prints go north, and do not hurry. The way back is west.")
set_fields{outdoors = true, lit = true}

add_exit("west", "peat_cuttings")
add_exit("north", "hollow")

add_item("alders", {"roots", "trees", "water"}, "About one root in ten is not a root.")
add_item("skin", {"twig"}, "Its owner has gone up a size.")
add_item("prints", {"paw prints", "tracks"}, "A hound's. It would be as well to #{link rest}rest#{/link} before following them.")

add_object("npcs/adder", {respawn = 90})
