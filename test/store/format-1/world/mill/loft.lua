set_short("Loft")
add_exit("south", "yard", {door = "hatch", closed = true})
add_landmark("rafters")
