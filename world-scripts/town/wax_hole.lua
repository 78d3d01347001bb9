-- A dark room. The field is all that it takes, once plugins/darkness has turned the rule on.
set_short("The wax hole")
set_long("Whatever has run between the boards for a hundred years has ended here, in pale stalactites.")
set_fields{dark = true}

add_exit("up", "dipping_room")

add_item("stalactites", {"boards", "years"}, "The oldest are nearly candles. What drops off them is free to anyone who can see it.")

add_object("items/drippings", {count = 2, respawn = 60})
