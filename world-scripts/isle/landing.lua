set_short("Beacon Isle")
set_long("The island is one rock, with a lighthouse on it and gulls on what is left. The keeper's door stands open to \z
  the south. The ferry waits at the jetty, to take you north to the town.")
set_fields{number = 104000000, outdoors = true, lit = true}

add_exit("north", "/town/quay")
add_exit("south", "kitchen")

add_item("lighthouse", {"door", "rock", "island"}, "Forty feet of whitewash, much of it the gulls' work.")
add_item("gulls", "They regard the place as theirs, and you as a kind of lunch box.")
add_item("ferry", {"jetty", "boat", "ferryman", "town"}, "Go #{link north}north#{/link}, and you will be rowed back.")

add_action({"enter", "board"}, "ferry", function(ob) move(ob, "/town/quay") end)
