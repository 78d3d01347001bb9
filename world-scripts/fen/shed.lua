set_short("The beekeeper's shed")
set_long("It is dim in here, and smells of burnt sacking. A veil hangs on a nail, next to a tally. The garden is west.")

add_exit("west", "bee_garden", {door = "shed door", closed = true, reset = 120})

add_item("veil", {"nail", "sacking"}, "It has one hole, and every bee knows where.")
add_item("tally", "STINGS: 4,112. JARS: 9. Under that: SMOKER IS IN THE CRATE.")

add_object("npcs/boggart", {respawn = 180})
add_object("items/crate")
