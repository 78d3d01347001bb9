set_name("stone")
set_short("a stone")
