set_name("key", {"iron key"})
set_short("a rusty iron key")
set_long("A little lighthouse is stamped on the bow.")

add_action("use", "key", function(ob) tell(ob, "Find what it fits, and #eunlock#n that.") end)
