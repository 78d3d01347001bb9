set_name("handle", {"winch handle"})
set_short("an iron winch handle")
set_long("One end has a square socket.")
