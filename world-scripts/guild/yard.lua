set_short("The practice yard")
set_long("Sawdust covers the ground, most of it from the dummies. Some advice has been chalked on the wall. The hall \z
  is north.")
set_fields{outdoors = true, lit = true}

add_exit("north", "hall")

add_item("sawdust", {"ground"}, "The fallen.")
add_item("advice", {"wall", "chalk"},
  "#ewield#n A WEAPON. #{link consider dummy}consider#{/link} THE FOE. #{link kill dummy}kill dummy#{/link}. #{link flee}flee#{/link} IF NEED BE. #{link rest}rest#{/link} AFTER. SEE ALSO #{link help combat}help combat#{/link}. \z
  Under it, in scorch marks: MAGES, #{link cast snuff at dummy}cast snuff at dummy#{/link}, AND SEE #{link help magic}help magic#{/link}. \z
  And in another hand: TIRED OF DUMMIES? #eduel#n A FRIEND.")

add_object("npcs/dummy", {respawn = 15})
