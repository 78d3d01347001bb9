set_name("perch", {"fish"})
set_short("a striped perch")
set_long("It looks as surprised as you were. The store would buy it, and the town cat would not.")
set_fields{type = "food", heals = 4, value = 6}
