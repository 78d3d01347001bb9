-- What the spell `continual light` makes.
local names = phrase_words("words-glimmer")
set_name(table.remove(names, 1), names)
set_short(phrase("glimmer-short"))
set_fields{type = "light", slot = "held", lit = true}
