set_short("The empty tower")
set_long("A great beam spans the tower, with nothing hanging from it. Under it is a bell-shaped hole. Through the \z
  louvres you can see the roofs of the town, the fen steaming to the east, and an island far out on the mere.")

add_exit("down", "chapel")

add_item("beam", {"tower"}, "The bolts are still done up. It was the bell that left. \z
  Since then, people have had to ask the #{link time}time#{/link}.")
add_item("hole", "There is one like it in every floor below, all the way to the crypt. The lowest has a rug on it.")
add_item("roofs", {"town", "louvres"}, "From here the town looks just like its #{link map}map#{/link}.")
add_item("fen", "Flowers to the north of it, reeds to the south, and black alders at the far end.")
add_item("island", {"mere", "isle"}, "A stub of a lighthouse stands on it, like a candle end on a plate.")
