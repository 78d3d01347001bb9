set_name("basket", {"wicker basket"})
set_short("a wicker basket")
set_long("A label reads: PLEASE TAKE ONE, IT HELPS YOU BUY MORE.")
set_fields{container = true, capacity = 6}
