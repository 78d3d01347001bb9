set_short("The fen gate")
set_long("The town wall ends here, having run out of stone and conviction together. A gate hangs between the last two \z
  posts, with a notice nailed to it. Beyond, to the east, is the fen; the quay is west.")
set_fields{outdoors = true, lit = true}

add_exit("west", "quay")
add_exit("east", "/fen/causeway", {door = "gate", closed = true, reset = 60})

add_item("wall", {"posts", "stone"}, "It would stop any army that was unwilling to walk around it.")
add_item("notice", "PLEASE #{link open gate}open#{/link} THE GATE. IF BITTEN, #{link flee}flee#{/link}. IF LOST, #{link recall}recall#{/link}. BY ORDER.")
add_item("fen", "Miles of it, undecided between land and water.")
