set_short("The churchyard")
set_long("A yew has been slowly shouldering the wall over for three hundred years. Three headstones stand in its \z
  shade, each carved with a little lighthouse: one #{link look mossy}mossy#{/link}, one #{link look cracked}cracked#{/link} and one #{link look white}white#{/link}. A #{link look sundial}sundial#{/link} keeps them company.")
set_fields{outdoors = true, lit = true}

add_exit("west", "chapel")

add_item("headstones", {"headstone", "stone", "stones", "graves", "gravestones", "lighthouse"},
  "The keepers' family. Type #{link read mossy}read mossy#{/link}, #{link read cracked}read cracked#{/link} or #{link read white}read white#{/link}.")
add_item("mossy", {"mossy headstone", "mossy stone", "mossy one"},
  "ABEL TARN, KEEPER OF THE LIGHT. HE LEFT TWO SONS AND NO DEBTS.")
add_item("cracked", {"cracked headstone", "cracked stone", "cracked one"},
  "JORY TARN, SON OF ABEL. HE DIED IN BED, AS HE HAD LIVED.")
add_item("white", {"white headstone", "white stone", "white one"},
  "EDRIC TARN, BROTHER OF JORY. THE MERE HAS HIM; THIS IS ONLY A STONE.")
add_item("yew", {"tree", "wall", "shade"}, "The yew is winning.")
add_item("sundial", {"dial"}, "It stands in deep shade, but you could try to #{link consult sundial}consult#{/link} it.")

add_object("npcs/beadle")

add_action("consult", nil, function(ob)
  -- now() is in seconds; "!" asks os.date for universal time.
  tell(ob, "Against all reason, it says " .. os.date("!%H:%M", math.floor(now())) .. ".")
end)
