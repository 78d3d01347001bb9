set_name("miller")
function on_talk(player)
  local grain = self.askText("Which grain?")
  if self.askYesNo("Ground fine?") then self.say("Fine " .. grain .. " it is.") end
end
