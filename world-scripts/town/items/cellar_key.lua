set_name("key", {"cellar key"})
set_short("a greasy cellar key")
set_long("It will #eunlock#n the trapdoor in the inn.")

add_action("use", "key", function(ob) tell(ob, "Carry it to the inn, and type #eunlock trapdoor#n.") end)
