set_name("lantern", {"lamp", "brass lantern"})
set_long("Brass, with a horn window. You can #elight#n it and #esnuff#n it.")
set_fields{type = "light", value = 30}

add_action("light", "lantern", function(ob)
  state.lit = true
  tell(ob, "The wick catches.")
end)

add_action("snuff", "lantern", function(ob)
  state.lit = nil
  tell(ob, "A thread of smoke climbs away.")
end)

function short() return state.lit and "a lit brass lantern" or "a brass lantern" end
