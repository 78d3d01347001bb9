-- What the spell `create food` makes.
local names = phrase_words("words-loaf")
set_name(table.remove(names, 1), names)
set_short(phrase("loaf-short"))
set_fields{type = "food", heals = 5}
