-- Other ways of saying things. `instead` runs a line as if the player had typed it.
-- A room's own action, such as the churchyard's `read`, is tried before any plugin.

command("read", {usage = "read THING", help = "Reads a sign, a book or a stone."}, function(player, rest)
  -- `decline` passes the line on, and its reason is shown only if nothing else takes it.
  if rest == "" then return decline("Read what?") end
  instead("look " .. rest)
end)

command("ask", {aliases = {"greet", "speak"}, usage = "ask SOMEONE", help = "The same as talk."}, function(player, rest)
  instead("talk " .. rest:gsub("%s+about%s.*", ""):gsub("%s+for%s.*", ""))
end)
