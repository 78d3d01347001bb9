set_short("The founder's tomb")
set_long("A stone woman lies with a stone dog at her feet. The dog has been patted smooth.")

add_item("woman", {"founder", "tomb"}, "She chose the site for the town, and has the grace to look sorry.")
add_item("dog", "Good dog.")
add_action({"pat", "pet"}, "dog", function(ob) tell(ob, "It is a very little smoother.") end)

add_landmark("hiding_place")
