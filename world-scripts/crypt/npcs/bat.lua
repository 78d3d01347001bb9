inherit("/town/lib/townsfolk")
set_name("bat")
set_short("a sleepless bat")
set_long("It has the look of one who was here first.")

-- Runs on the game tick, and only while a player is in the area.
every_ticks(40, "flutter")

function flutter() emit("The bat makes one lap of the room, and hangs itself up again.") end
