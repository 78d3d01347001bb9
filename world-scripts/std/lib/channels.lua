-- In a plugin, makes the command for a channel: require("/std/lib/channels").add(path, about).
-- Edition 2
local channels = {}
local LONGEST = 500

-- Why the player may not say this on a channel, or nil.
function channels.why_not(player, text)
  if is_muted(player) then return phrase("channel-muted") end
  if (utf8.len(text) or #text) > LONGEST then return phrase("channel-too-long", {count = LONGEST}) end
end

-- Without `about`, or with `how.in_catalogue`, its help is the catalogue's `usage-NAME` and `help-NAME`.
function channels.add(path, about, how)
  local name = path:match("[^/]+$")
  if how and how.in_catalogue then about = nil end
  local options = about and {usage = phrase("channel-usage", {verb = name}), help = phrase("channel-help", {about = about})}
  command(name, options or {}, function(player, rest)
    local named = {channel = phrase("channel-name", {channel = name})}
    local turns_on = is_among(rest, phrase_words("words-channel-on"))
    if rest == "" then
      local lines = call(path, "history", player:cache("ignoring"))
      tell(player, #lines > 0 and table.concat(lines, "\n") or phrase("channel-empty", named))
    elseif turns_on or is_among(rest, phrase_words("words-channel-off")) then
      call(path, "tune", player, turns_on)
      tell(player, phrase(turns_on and "channel-on" or "channel-off", named))
    else
      local why = channels.why_not(player, rest)
      if why then return tell(player, why) end
      call(path, "post", player, rest, player:cache("ignored_by"))
    end
  end)
end

return channels
