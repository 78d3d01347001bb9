set_short("The causeway")
set_long("A road of sunken logs runs east between two ditches, and gives a little at each step. Pollard willows stand \z
  along it with their fists up. The town gate is west.")
set_fields{outdoors = true, lit = true}

add_exit("west", "/town/fen_gate", {door = "gate", closed = true, reset = 60})
add_exit("east", "crossways")

add_item("logs", {"road"}, "Each generation lays a new road on top of the last. It is thought to be nine roads deep.")
add_item("ditches", "Green, level and inviting, like a lawn. It is not a lawn.")
add_item("willows", {"trees", "fists"}, "They are cut back every year, and have not forgotten it.")
