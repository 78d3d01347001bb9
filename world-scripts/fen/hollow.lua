set_short("The hound's hollow")
set_long("The ribs of a boat arch over a dry hollow, a mile from any water that could have floated it. Bones lie \z
  about, sorted by size. The only way out is south.")
set_fields{outdoors = true, lit = true}

add_exit("south", "alder_carr")

add_item("boat", {"ribs", "hollow"}, "The stern says BEACON ISLE. The great flood must have left it here, with all that was aboard.")
add_item("bones", "Sheep, you decide.")

add_object("npcs/hound", {respawn = 120})
