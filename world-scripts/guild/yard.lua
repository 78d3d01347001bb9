set_short("The practice yard")
set_long("Sawdust covers the ground, most of it from the dummies. Some advice has been chalked on the wall. The hall \z
  is north.")

add_exit("north", "hall")

add_item("sawdust", {"ground"}, "The fallen.")
add_item("advice", {"wall", "chalk"},
  "#ewield#n A WEAPON. #econsider#n THE FOE. #ekill dummy#n. #eflee#n IF NEED BE. #erest#n AFTER. SEE ALSO #ehelp combat#n.")

add_object("npcs/dummy", {respawn = 15})
