inherit("/std/lib/creature")
set_name("hare")
set_short("a brown hare")
set_long("It is on its way somewhere else, and boxes if provoked.")
set_fields{maxhp = 5, damage = 1, xp = 10, wanders = true}
