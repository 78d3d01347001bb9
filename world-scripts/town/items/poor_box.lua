-- A container with opinions. A `can_` hook refuses by giving false and a reason.
set_name("box", {"poor box"})
set_short("a poor box")
set_long("FOOD FOR THE HUNGRY, it says. #ePut#n in what you can spare, and #eget#n what you need.")
set_fields{container = true, capacity = 10}

add_object("bun", {respawn = 600})

function can_take(ob) return false, "It is chained to the wall. The sexton has met people before." end

function can_put(item, ob)
  if item:get("type") ~= "food" then return false, "The hungry could not eat that." end
  return true
end

function can_remove(item, ob)
  if (ob:get("gold") or 0) >= 10 then return false, "You can afford your own, and the sexton knows it." end
  return true
end
