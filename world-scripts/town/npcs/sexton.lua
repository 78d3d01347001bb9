-- The door to a field set: see /crypt/fieldsets/crypt.
inherit("/town/lib/townsfolk")
set_name("sexton", {"old man"})
set_short("the sexton")
set_long("He keeps the crypt, and an hourglass. #{link talk sexton}Talk#{/link} to him to go down, alone or with a #{link party}party#{/link}. \z
  A party shares its kills: see #{link help group}help group#{/link}. For a fee he will #{link heal}heal#{/link} you afterwards.")
set_fields{services = {["cure light"] = 3, ["cure poison"] = 3, bless = 8}}

local EXCUSES = {
  not_leader = "I deal with whoever leads your party.",
  party_size = "Four at most. The stairs are not what they were.",
  level = "One of you is too green for it.",
  absent = "Gather your whole party here first.",
  busy = "It is crowded down there. Try again shortly.",
}

function on_talk(player)
  self.say("The bell in the crypt wants ringing before the water rises, and I am too old to run.")
  self.say("You get five minutes. Go alone, or first #eparty invite#n up to three friends.")
  if not self.askYesNo("Will you go down?") then return self.say("Sensible.") end
  local entered, why = enter_fieldset("/crypt/fieldsets/crypt", player)
  if not entered then self.say(EXCUSES[why]) end
end
