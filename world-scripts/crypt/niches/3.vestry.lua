set_short("A mouldering vestry")
set_long("Robes hang in a row, each with its own ecology.")

add_item("robes", {"row", "ecology"}, "The bishop's has mushrooms.")

add_landmark("hiding_place")
