set_name("honeycomb", {"comb", "honey"})
set_short("a honeycomb")
set_long("Very exact, and very sticky. The chandler wants one, though you could #{link eat honeycomb}eat#{/link} it.")
set_fields{type = "food", heals = 6, value = 6, effect = {name = "sweetness", seconds = 120, modifiers = {strength = 2}}}
