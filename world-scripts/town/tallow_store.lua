set_short("The tallow store")
set_long("Blocks of tallow have been eaten into arches and galleries, a whole greasy town hall. In the middle is a \z
  nest of shredded bills. The cellar is south.")

add_exit("south", "cellar")

add_item("tallow", {"blocks", "arches", "galleries", "hall"}, "It is better planned than the town above.")
add_item("nest", {"bills"}, "So that is why nobody has paid since spring.")

add_object("npcs/alderman", {respawn = 45})
