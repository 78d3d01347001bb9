-- A veil hides the room and a guard refuses commands, each only for a player who has the attribute that it names.
add_veil("blindfolded", function() return "You see the inside of a handkerchief. Type #{link blindfold}blindfold#{/link} to take it off." end)

add_guard("blindfolded", function(player, verb)
  if verb == "throw" then return "The town has a by-law about that." end
end)

command("blindfold", {pattern = "", help = "Covers your eyes for blind man's buff, or uncovers them."}, function(player)
  player:set_attribute("blindfolded", not player:attribute("blindfolded") or nil)
  check_veil()
end)
