-- In a plugin, makes the command for a channel: require("/std/lib/channels").add(path, about).
local channels = {}
local LONGEST = 500

function channels.add(path, about)
  local name = path:match("[^/]+$")
  local help = about .. " Alone, it shows what was said lately. Speaking turns it on."
  command(name, {usage = name .. " [TEXT | on | off]", help = help}, function(player, rest)
    local word = rest:lower()
    if word == "" then
      local lines = call(path, "history", player:cache("ignoring"))
      tell(player, #lines > 0 and table.concat(lines, "\n") or "Nothing has been said on " .. name .. " yet.")
    elseif word == "on" or word == "off" then
      call(path, "tune", player, word == "on")
      tell(player, "The " .. name .. " channel is " .. word .. ".")
    elseif is_muted(player) then
      tell(player, "You have been muted.")
    elseif (utf8.len(rest) or #rest) > LONGEST then
      tell(player, "That is too long for a channel, which takes " .. LONGEST .. " characters.")
    else
      call(path, "post", player, rest, player:cache("ignored_by"))
    end
  end)
end

return channels
