set_name("wand")
set_short("a bog-oak wand")
set_long("It hums. In a fight, #{link zap}zap#{/link} with it.")
set_fields{type = "wand", slot = "held", spells = {"magic missile"}, charges = 5, value = 15}
