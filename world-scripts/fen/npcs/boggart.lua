-- Casts, steals and dodges, by its fields alone.
inherit("/std/lib/cunning")
set_name("boggart")
set_short("a boggart")
set_long("All elbows, and hard to hit. It has a wand in its belt and an eye on your purse.")
set_fields{level = 2, maxhp = 14, damage = 1, evasion = 3, casts = {"poison"}, steals = 5}
add_object("~/items/wand")
