-- A lever that opens the way for one class only.
set_short("The gallery")
set_long("Portraits of past masters look down on the hall, and on you. Between two of them, in the north wall, is a \z
  panel with no handle. An iron #{link look lever}lever#{/link} sticks out beside it, above a small #{link look plaque}plaque#{/link}. \z
  A ladder goes up to the roof, where #rplayers may kill one another#k.")

add_exit("down", "hall")
add_exit("up", "leads")
-- Locked, and with no key, so only this script can open it.
add_exit("north", "roost", {door = "panel", locked = true, reset = 30})

add_item("portraits", {"masters"}, "One frame is empty. The label says that she founded the rogues.")
add_item("lever", {"iron lever"}, "It has three false catches and a true one. You could #{link pull lever}pull#{/link} it.")
add_item("ladder", {"roof"}, "The rungs are worn in the middle, and one is bitten.")
add_item("plaque", "ROGUES ONLY. (THERE ARE NO ROGUES IN THIS GUILD.)")

add_action({"pull", "push", "use"}, "lever", function(ob)
  -- `class` is a public field, so it is read from the handle at once.
  if ob.class ~= "rogue" then
    tell(ob, "You haul on the lever, and it does not stir. It wants a rogue's fingers.")
    say(ob, ob.name .. " hauls on the lever in vain.")
  elseif door("north") == "open" then
    tell(ob, "The panel is already open.")
  else
    set_door("north", "open")
    tell(ob, "Your fingers find the true catch. The panel slides open to the #{link north}north#{/link}.")
    say(ob, ob.name .. " does something quick to the lever, and the panel slides open.")
  end
end)

-- Nor can anyone else slip in behind.
function can_leave(ob, direction)
  if direction == "north" and ob.class ~= "rogue" then return false, "A hand comes out of the dark and politely turns you round." end
  return true
end
