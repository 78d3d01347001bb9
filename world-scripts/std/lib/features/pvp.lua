-- Lets players fight to the death in a room with the field `pvp = true`.
-- If the plugin that inherits this sets `pvp_everywhere = true`, they may in any room without `pvp = false`.
-- That leaves out the start room, since the dead wake there. /std/lib/rivals has the limits that always hold.
needs_edition(2, {"/std/lib/stats", "/std/plugins/combat"})
trigger("pvp", function(_, _, _, room)
  return room.pvp == true or pvp_everywhere and room.pvp == nil and not room.is_start
end, function() end)
