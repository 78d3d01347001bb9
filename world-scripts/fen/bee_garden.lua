set_short("The bee garden")
set_long("Seven straw hives sit on a bench, each with its own weather of bees. With a smoker in hand you could \z
  #{link gather honeycomb}gather#{/link} honeycomb. A shed leans on the hedge to the east, and the meadow is south.")
set_fields{outdoors = true, lit = true}

add_exit("south", "meadow")
add_exit("east", "shed", {door = "shed door", closed = true, reset = 120})

add_item("honeycomb", {"comb", "honey", "hive", "hives", "bench"}, "The hives are heavy with comb. #{link gather honeycomb}Gather#{/link} some, if you have a smoker.")
add_item("bees", "They have noticed you, and are taking a vote.")
add_item("shed", {"hedge", "smoker"}, "The smoker is kept in the shed. #{link open door}Open door#{/link}, and go #{link east}east#{/link}.")

-- Returning false without a word passes the line on, here to the core `get`, for a comb that was dropped.
add_action("get", "honeycomb", function(ob)
  if match("honeycomb", this()) then return false end
  tell(ob, "Not with bare hands. Fetch the smoker from the shed, and #{link gather honeycomb}gather#{/link} it.")
end)

add_action("smoke", nil, function(ob) tell(ob, "Type #{link gather honeycomb}gather honeycomb#{/link}, and the smoke will see to itself.") end)

-- A gathering spot that needs a tool, and can be picked bare.
require("/std/lib/gathering").add{
  verb = {"gather", "harvest", "collect"}, noun = "honeycomb", item = "items/honeycomb", tool = "items/smoker",
  supply = 4, regrow = 45, xp = 5,
  starting = "You puff smoke into a hive, and the bees forget what they were saying.",
  exhausted = "The bees have no more to spare. Give them a minute.",
}
