set_short("The reed beds")
set_long("Reeds close over the path, passing some piece of news from one to the next. Soft green rushes grow at their \z
  feet, for anyone to #{link cut rushes}cut#{/link}. A plank leads south to open water, and the crossways are north.")
set_fields{outdoors = true, lit = true}

add_exit("north", "crossways")
add_exit("south", "heron_pool")

add_item("rushes", {"rush", "reeds", "reed"}, "Type #{link cut rushes}cut rushes#{/link}, and stay until you have a bundle.")
add_item("plank", {"path", "water"}, "It goes #{link south}south#{/link}, and slightly down.")

-- The simplest gathering spot: endless, and needing no tool.
require("/std/lib/gathering").add{
  verb = {"cut", "gather", "pick", "get"}, noun = "rushes", item = "items/rushes", ticks = 5, xp = 3,
  starting = "You wade in and start cutting. It will take a moment.",
}
