set_short("The chandlery")
set_long("Candles hang in pairs from every beam, and the air tastes of honey and smoke.")

add_exit("west", "square")
add_item("candles", {"candle", "beams"}, "They are sorted by how long a story each would last.")

add_object("npcs/chandler")
add_object("items/basket", {respawn = 300})
