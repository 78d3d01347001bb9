-- Turns on mana and spells, and adds one of the town's own.
inherit("/std/lib/features/magic")

spell("snuff", {classes = {mage = 1}, mana = 4, damage = "1d4", about = "pinches a foe out like a wick",
                effect = {seconds = 10, modifiers = {damage = -1}}})
