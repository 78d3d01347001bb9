-- Turns on timed and worn modifiers, such as the honeycomb's.
inherit("/std/lib/features/effects")
