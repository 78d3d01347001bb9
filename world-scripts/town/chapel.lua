set_short("The chapel")
set_long("Six pews face a window too dirty to be of anyone. Beside the font, steps go down behind a rope.")

add_exit("south", "square")
add_item("steps", {"rope", "stairs"}, "They lead to the crypt. The sexton decides who goes down.")

add_object("npcs/sexton")
