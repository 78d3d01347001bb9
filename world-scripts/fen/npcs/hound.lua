inherit("/std/lib/creature")
set_name("hound", {"dog", "fen hound"})
set_short("the fen hound")
set_long("Wet, black and as high as a table. Something iron is tangled in its coat.")
set_fields{level = 2, maxhp = 15, damage = "1d3", xp = 50, aggressive = true}

add_object("/isle/items/iron_key")
