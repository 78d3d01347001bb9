inherit("/std/lib/creature")
set_name("adder", {"snake"})
set_short("a bad-tempered adder")
set_long("A zigzag with a grievance.")
set_fields{maxhp = 6, damage = "1d2", aggressive = true}
