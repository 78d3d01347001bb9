set_short("The high street")
set_long("It is called high because it floods last. The sign of the Moth and Flame creaks over an inn to the north, \z
  and a general store has overflowed onto the cobbles to the south. The guild closes off the west end; the square \z
  is east.")
set_fields{outdoors = true, lit = true}

add_exit("north", "inn")
add_exit("east", "square")
add_exit("south", "store")
add_exit("west", "/guild/porch")

add_item("sign", {"inn", "moth", "flame"}, "The moth is painted with an expression of great confidence.")
add_item("store", "Buckets, mostly. The better things are inside, to the #{link south}south#{/link}.")
add_item("cobbles", {"street"}, "Polished by boots and spilt wax. Nobody in Candlemere runs.")
add_item("guild", "A tall, thin building, like someone waiting to be asked a question.")

add_object("npcs/cat")
