-- Lets players fight in earnest in rooms that have the field `pvp`. Only the leads do.
inherit("/std/lib/features/pvp")
