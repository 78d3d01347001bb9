set_name("taper")
set_short("a hand-dipped taper")
set_long("It is nearly straight. You could #{link light taper}light#{/link} it, or the store would give a coin for it.")
set_fields{type = "light", hours = 2, value = 2}
