set_name("taper")
set_short("a hand-dipped taper")
set_long("It is nearly straight. The store would give a coin for it.")
set_fields{type = "light", value = 2}
