-- What this world's NPCs have in common: inherit("/town/lib/townsfolk").

-- An NPC keeps whatever it is given unless this gives false, and a newcomer would lose a quest's goods that way.
function on_given(item, giver)
  tell(giver, "If someone is waiting for that, #etalk#n to them instead.")
  return false
end
