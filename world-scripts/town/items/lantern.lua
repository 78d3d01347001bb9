set_name("lantern", {"lamp", "brass lantern"})
set_long("Brass, with a horn window. You can #{link light lantern}light#{/link} it and #{link snuff lantern}snuff#{/link} it.")
set_fields{type = "light", value = 30}

-- `lit` is a field, not part of `state`, because other scripts want to read it.
function short() return this():get("lit") and "a lit brass lantern" or "a brass lantern" end

-- Other scripts can `call` what is in `exports`: see plugins/lantern.
function exports.kindle(ob)
  if this():get("lit") then return tell(ob, "It is already lit.") end
  this():set("lit", true)
  tell(ob, "The wick catches.")
  fire("light_changed", this())
end

add_action("light", "lantern", exports.kindle)

add_action({"snuff", "extinguish"}, "lantern", function(ob)
  this():set("lit", nil)
  tell(ob, "A thread of smoke climbs away.")
  fire("light_changed", this())
end)

add_menu("light lantern", function() return not this():get("lit") and "Light" end)
add_menu("snuff lantern", function() return this():get("lit") and "Snuff" end)
