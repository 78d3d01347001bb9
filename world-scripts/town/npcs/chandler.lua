set_name("chandler", {"woman"})
set_short("the chandler")
set_long("Wax has made her fingertips as smooth as pebbles. She looks ready to #etalk#n business.")

function on_talk(player)
  -- A global that is set in a conversation belongs to that conversation alone.
  pick = self.askMenu("What will it be, #h #?#L1#A lantern#l#L2#Nothing#l")
  if pick == 1 and self.askYesNo("That is 30 gold. Agreed?") then
    if self.exchange(-30, "~/items/lantern", 1) then self.say("Mind the oil.") else self.say("You are short.") end
  else
    self.say("Another time, then.")
  end
end
