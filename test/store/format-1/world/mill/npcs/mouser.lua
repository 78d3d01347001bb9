set_name("mouser")
