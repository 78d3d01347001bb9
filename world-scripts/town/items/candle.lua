set_name("candle", {"candle end", "stub"})
set_short("a candle end")
set_long("About ten minutes of evening are left in it. The crier collects them.")

add_action("light", "candle", function(ob) tell(ob, "There is too little left to waste. For a light, buy a lantern.") end)
