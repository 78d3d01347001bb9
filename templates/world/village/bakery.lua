set_short("Bakery")
set_long("Flour lies on everything, including the cat. The baker looks ready to talk.")

add_exit("west", "green")
add_item("cat", {"floury cat"}, "It may have been black once.")

-- Keeps one baker here. Scripts in an npcs folder are NPCs, and those in an items folder are items.
add_object("npcs/baker")
