set_short("Water lane")
set_long("The lane drops between damp walls, with washing strung across it more in hope than expectation. Flood marks \z
  are cut into a post. Hammering comes from the east; the quay is south, and the square north.")
set_fields{outdoors = true, lit = true}

add_exit("north", "square")
add_exit("east", "builders_row")
add_exit("south", "quay")

add_item("washing", "Some of it has been out since the last dry day, and is no longer in fashion.")
add_item("walls", "Ferns are doing well there.")
add_item("post", {"marks", "flood marks"}, "Each has a year beside it. The highest says only GLUB.")

-- `every` follows the wall clock, whether or not anyone is near.
every(5 * 60, "drip")

function drip() emit("A stocking drips down your neck.") end
