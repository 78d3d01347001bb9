-- A container with a lid, which keeps itself stocked.
set_name("crate", {"box"})
set_short("a wooden crate")
set_long("You can #eopen crate#n, and then #eget smoker#n.")
set_fields{container = true, fixed = true, closed = true}

add_object("smoker", {respawn = 10})
