set_name("key", {"iron key"})
set_short("a rusty iron key")
set_long("A little lighthouse is stamped on the bow.")
