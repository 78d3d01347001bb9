set_short("The heron's pool")
set_long("The plank ends over a round brown pool, where rings spread from nothing you can see. A heron stands in the \z
  shallows like a furled umbrella. With a rod from the store, you could #{link fish}fish#{/link}. The reeds are north, \z
  and stepping stones go south.")
set_fields{outdoors = true}

add_exit("north", "reed_beds")
add_exit("south", "/wild/saltings")

add_item("pool", {"rings", "water", "shallows", "plank"}, "Perch hang in it, a foot down, thinking.")
add_item("heron", "It has seen your technique, and is not worried.")
add_item("stones", {"stepping stones"}, "They lead #{link south}south#{/link}, towards a smell of salt.")
add_item("rod", {"store"}, "The general store sells them, south of the high street.")

require("/std/lib/gathering").add{
  verb = {"fish", "cast"}, item = "items/perch", tool = "/town/items/rod", skill = "fishing", ticks = 12,
  supply = 5, regrow = 90, xp = 4,
  starting = "You cast, and try to think like a worm.", exhausted = "Nothing is biting. The heron looks full.",
}
