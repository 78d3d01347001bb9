set_name("sack")
set_short("a sack")
set_fields{container = true}
add_object("stone")
