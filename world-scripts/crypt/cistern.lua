set_short("The cistern")
set_long("Black water is rising between the pillars. There is an inscription on the nearest, and an arch to the north.")

add_exit("north", "belfry")
add_item("inscription", {"pillar", "pillars"}, "The letters are deep enough to #eread#n with your fingers.")

add_action("read", nil, function(ob)
  tell(ob, "It says: THE " .. scenario("rope"):upper() .. " ROPE WAKES THE SLEEPER. THE OTHERS WAKE THE WATER.")
end)
