set_short("A mouldering vestry")
set_long("Robes hang in a row, each with its own ecology.")

add_landmark("hiding_place")
