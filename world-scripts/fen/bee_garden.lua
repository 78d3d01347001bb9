set_short("The bee garden")
set_long("Seven straw hives sit on a bench, each with its own weather of bees. With a smoker in hand you could \z
  #egather#n honeycomb. A shed leans on the hedge to the east, and the meadow is south.")

add_exit("south", "meadow")
add_exit("east", "shed", {door = "door", closed = true, reset = 120})

add_item("honeycomb", {"comb", "honey", "hives", "bench"}, "The hives are heavy with comb. #eGather#n some, if you have a smoker.")
add_item("bees", "They have noticed you, and are taking a vote.")
add_item("shed", {"hedge", "smoker"}, "The smoker is kept in the shed. #eOpen door#n, and go #eeast#n.")

-- A gathering spot that needs a tool, and can be picked bare.
require("/std/lib/gathering").add{
  verb = {"gather", "harvest", "collect"}, noun = "honeycomb", item = "items/honeycomb", tool = "items/smoker",
  supply = 4, regrow = 45, xp = 5,
  starting = "You puff smoke into a hive, and the bees forget what they were saying.",
  exhausted = "The bees have no more to spare. Give them a minute.",
}
