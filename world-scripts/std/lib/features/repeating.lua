-- `!` runs the player's last command again.
command("again", {aliases = {"!"}}, function(player, rest)
  local line = last_line()
  if rest ~= "" then return decline(phrase("naming-no-words", {verb = "!"})) end
  if not line then return tell(player, phrase("again-nothing")) end
  perform(line)
end)
