set_name("jerkin", {"armor", "armour"})
set_short("a waxed jerkin")
set_long("It turns rain, and the smaller teeth.")
set_fields{type = "armor", slot = "body", armor = 10, value = 20}
