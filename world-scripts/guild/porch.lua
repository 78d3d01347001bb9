set_short("The guild porch")
set_long("Two pillars hold up a motto. The Guild of All Trades was formed when the town grew too small for more than \z
  one, and its doormat has been wiped by all of them. The hall is west, and the high street east.")

add_exit("east", "/town/high_street")
add_exit("west", "hall")

add_item("motto", {"pillars"}, "SOMEBODY HAS TO.")
add_item("doormat", {"mat"}, "Flour, soot, fish scales and wax.")

-- Runs on the room when something comes into it.
function entered_inv(ob, from)
  -- An attribute lasts until logout, so this is said once a visit.
  if ob.kind ~= "player" or ob:attribute("wiped_feet") then return end
  ob:set_attribute("wiped_feet", true)
  tell(ob, 'A voice from within calls, "Feet!" You wipe them.')
end
