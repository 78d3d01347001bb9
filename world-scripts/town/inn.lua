set_short("The Moth and Flame")
set_long("Settles crowd around a peat fire, over which a pot of soup has been simmering since before the landlady was \z
  born. A staircase goes up. By the bar is a trapdoor, and from under it comes the sound of chewing. \z
  There are #{link look notices}notices#{/link} to read.")
set_fields{safe = true, board = "town"}

add_exit("south", "high_street")
add_exit("up", "loft")
-- A locked door. It locks itself again five minutes after it is disturbed.
add_exit("down", "cellar", {door = "trapdoor", locked = true, key = "items/cellar_key", reset = 300})

add_item("settles", {"bar"}, "Black oak, shaped by long use to particular people.")
add_item("fire", {"peat"}, "It gives a great deal of smoke, and a rumour of heat.")
add_item("soup", {"pot"}, "Things are added, and things are taken out. #{link talk innkeeper}Talk#{/link} to the innkeeper for a bowl.")
add_item("chewing", "It is steady, and in no fear of being interrupted. The innkeeper would #{link talk innkeeper}talk#{/link} about it.")
add_item("notices", {"notice"}, "Type #{link board}board#{/link} to read them, and #eboard post#n to add one. The regulars follow the \z
  #{link leaderboard}leaderboard#{/link}, and each has a #{link title}title#{/link}, a #edescription#n and #{link pronouns}pronouns#{/link}.")
add_item("staircase", {"stairs"}, "It goes #{link up}up#{/link} to the loft.")

add_action({"take", "get", "tear"}, "notices", function(ob)
  local role = role_of(ob)
  local whose = (role == "wizard" or role == "admin") and "anybody's" or "your own"
  tell(ob, "You may take down " .. whose .. ", with #eboard remove NUMBER#n.")
end)
add_action({"eat", "drink", "buy"}, {"soup", "beer", "ale"}, function(ob) tell(ob, "#{link talk innkeeper}Talk#{/link} to the innkeeper.") end)

add_object("npcs/innkeeper")
add_object("items/dartboard")
