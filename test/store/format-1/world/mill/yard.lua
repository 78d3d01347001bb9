set_short("Mill yard")
add_exit("north", "loft", {door = "hatch", closed = true})
add_object("npcs/miller")
add_object("items/sack")

add_action("chalk", nil, function(ob)
  state.marks = {by = ob, word = "жёрнов", whole = 7, half = 0.5, huge = 2^40, list = {"a", "b"}, [3] = false}
  ob:set("gold", 50)
  ob:set_cache("dusty", "very", 86400)
  after(30, "ring", "Noon")
  after(86400, "ring:tomorrow", "Dawn")
  tell(ob, "Chalked.")
end)

function ring(hour) state.rung = hour end

add_action("recite", nil, function(ob)
  local m = state.marks
  tell(ob, table.concat({m.by.name, m.word, m.whole, m.half, m.huge, m.list[2], tostring(m[3]), ob:cache("dusty")}, " "))
  tell(ob, "Rung: " .. tostring(state.rung) .. ".")
end)

add_action("descend", nil, function(ob) enter_fieldset("fieldsets/race", ob) end)
