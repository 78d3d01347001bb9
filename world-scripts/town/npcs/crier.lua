set_name("crier", {"town crier", "man"})
set_short("the town crier")
set_long("He has a bell, a red coat and nobody to shout at. You could #etalk#n to him.")

function on_talk(player)
  self.sayNext("Oyez! Welcome to Candlemere, #h #, where the nights are long and the wax is cheap.")
  self.sayNext("Type a direction to walk, #elook#n to see, and #ehelp#n when all else fails.")
  -- `expect` and `set` make this a reward that is paid once, even across a crash.
  if self.exchange{gold = 50, expect = {welcomed = false}, set = {welcomed = true}} then
    self.say("That is from the town. Spend it at the chandlery: you will want a light.")
  else
    self.say("The town has been generous to you once already.")
  end
end
