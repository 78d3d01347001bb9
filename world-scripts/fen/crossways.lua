set_short("The crossways")
set_long("Four paths meet on a hummock, under a signpost that leans well away from the east. There is a scent of \z
  clover from the north, and a long whisper of reeds from the south.")
set_fields{outdoors = true, lit = true}

add_exit("north", "meadow")
add_exit("east", "peat_cuttings")
add_exit("south", "reed_beds")
add_exit("west", "causeway")

add_item("signpost", {"sign", "post", "paths"}, "NORTH: BEES. SOUTH: RUSHES, FISH. WEST: TOWN. EAST: PEAT, THEN TEETH.")
add_item("hummock", "At four feet, the highest peak in the fen.")
add_item("clover", {"reeds"}, "The clover is #{link north}north#{/link}, and the reeds are #{link south}south#{/link}.")

add_object("npcs/wisp")
