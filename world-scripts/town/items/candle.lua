-- The least that an item needs.
set_name("candle", {"candle end", "stub"})
set_short("a candle end")
set_long("About ten minutes of evening are left in it. The crier collects them.")
