set_short("The bee garden")
set_long("Seven straw hives sit on a bench, each with its own weather of bees. With a smoker in hand you could \z
  #egather#n honeycomb. A shed leans on the hedge to the east, and the meadow is south.")

add_exit("south", "meadow")
add_exit("east", "shed", {door = "shed door", closed = true, reset = 120})

add_item("honeycomb", {"comb", "honey", "hive", "hives", "bench"}, "The hives are heavy with comb. #eGather#n some, if you have a smoker.")
add_item("bees", "They have noticed you, and are taking a vote.")
add_item("shed", {"hedge", "smoker"}, "The smoker is kept in the shed. #eOpen door#n, and go #eeast#n.")

-- Returning false without a word passes the line on, here to the core `get`, for a comb that was dropped.
add_action("get", "honeycomb", function(ob)
  if match("honeycomb", this()) then return false end
  tell(ob, "Not with bare hands. Fetch the smoker from the shed, and #egather#n it.")
end)

add_action("smoke", nil, function(ob) tell(ob, "Type #egather honeycomb#n, and the smoke will see to itself.") end)

-- A gathering spot that needs a tool, and can be picked bare.
require("/std/lib/gathering").add{
  verb = {"gather", "harvest", "collect"}, noun = "honeycomb", item = "items/honeycomb", tool = "items/smoker",
  supply = 4, regrow = 45, xp = 5,
  starting = "You puff smoke into a hive, and the bees forget what they were saying.",
  exhausted = "The bees have no more to spare. Give them a minute.",
}
