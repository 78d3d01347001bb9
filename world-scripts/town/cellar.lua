set_short("The inn's cellar")
set_long("Barrels line the walls, each gnawed at one corner. A greasy trail leads north through an arch. Daylight \z
  falls down a #{link chute}chute#{/link}, by which you could scramble out to the street.")

add_exit("up", "inn", {door = "trapdoor", locked = true, key = "items/cellar_key", reset = 300})
add_exit("north", "tallow_store")
-- An exit can have any name, and need not have a way back. This one saves anyone from being locked in.
add_exit("chute", "high_street")

add_item("barrels", {"walls"}, "Mild, bitter and very bitter. Chalked on one: NO DEAD RATS. KINDLY #eSACRIFICE CORPSE#n.")
add_item("trail", {"arch"}, "Something wide went this way, and it will not wait to be attacked. #{link rest}Rest#{/link} first.")
add_item("chute", {"daylight"}, "Type #{link chute}chute#{/link} to climb it.")

add_object("npcs/rat", {count = 3, respawn = 45})

function can_enter(ob)
  if ob:is("npcs/cat") then return false, "The cat would rather not." end
  return true
end
