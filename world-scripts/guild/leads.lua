set_short("On the leads")
set_long("No rule reaches this high, so members settle things on the roof. #rAnyone here may \z
  attack you.#k The gallery is #{link down}down#{/link} the ladder.")
set_fields{pvp = true, outdoors = true, lit = true}

add_exit("down", "gallery")

add_item("ladder", {"roof", "leads"}, "More people have come up it than have gone down it.")
