-- Lets players duel, and gives the town's verdict.
inherit("/std/lib/features/duels")

on("duel_won", function(winner) tell(winner, "Honour is satisfied. It is easily pleased, in Candlemere.") end)
