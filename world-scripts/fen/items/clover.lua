-- The least that an item needs.
set_name("sprig", {"sprig of clover"})
set_short("a sprig of clover")
set_long("Still three.")
