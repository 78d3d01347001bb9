set_name("bundle", {"bundle of rushes"})
set_short("a bundle of rushes")
set_long("Peeled and greased, each would give twenty minutes of poor light.")
set_fields{type = "material", value = 2}
