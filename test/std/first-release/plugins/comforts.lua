-- reply, ignore and aliases. They use the cache, which builders' scripts cannot read.
local rules = require("../lib/rules")
local MOST = 100 -- of aliases, and of people ignored
local LONGEST_ALIAS = 200

command("reply", {aliases = {"r"}, usage = "reply TEXT", help = "Answers whoever last sent you a tell."}, function(player, rest)
  local other = player:attribute("told_by")
  if not other then return decline("Nobody has told you anything.") end
  if rest == "" then return decline("Reply what to " .. other.name .. "?") end
  instead("tell " .. other.name .. " " .. rest)
end)

-- The talker keeps the set of those who ignore them, so that speaking need ask nobody.
on("ignore", function(talker, listener)
  lock("ignored_by", function()
    local deaf = talker:cache("ignored_by") or {}
    deaf[listener] = (listener:cache("ignoring") or {})[talker]
    talker:set_cache("ignored_by", next(deaf) and deaf)
  end)
end)

local function ignored_names(player)
  local names = {}
  for other in pairs(player:cache("ignoring") or {}) do names[#names + 1] = other.name end
  table.sort(names)
  return names
end

local function set_ignoring(player, name, wanted)
  local other, ignoring = find_player(name), player:cache("ignoring") or {}
  if not other then return tell(player, "There is no player of that name.") end
  if other == player then return tell(player, "You are stuck with yourself.") end
  ignoring[other] = wanted or nil
  player:set_cache("ignoring", ignoring)
  fire("ignore", other, player)
  tell(player, (wanted and "You now ignore " or "You now listen to ") .. other.name .. ".")
end

command("ignore", {usage = "ignore [PLAYER]", help = "Hides a player's speech, tells, gestures, invitations and channel talk. Alone, it lists whom you ignore."}, function(player, rest)
  local names = ignored_names(player)
  if rest == "" then return tell(player, "You ignore " .. (names[1] and table.concat(names, ", ") or "nobody") .. ".") end
  if #names >= MOST then return tell(player, "You can ignore at most " .. MOST .. " players.") end
  set_ignoring(player, rest, true)
end)

command("unignore", {usage = "unignore PLAYER", help = "Listens to a player again."}, function(player, rest)
  set_ignoring(player, rest, false)
end)

-- The engine itself expands what is in the cache key `aliases`.
command("alias", {usage = "alias [WORD [COMMAND]]", help = "Makes a word stand for a command: alias gc get all from chest. What you type after the word is added to it."}, function(player, rest)
  local aliases, word, line = player:cache("aliases") or {}, rest:match("^([^%s=]*)[%s=]*(.*)$")
  word = word:lower()
  if word == "" then
    local lines = rules.keys(aliases)
    for n, each in ipairs(lines) do lines[n] = each .. " = " .. aliases[each] end
    return tell(player, lines[1] and table.concat(lines, "\n") or "You have no aliases.")
  end
  if line ~= "" then
    if word == "alias" or word == "unalias" then return tell(player, "You would regret that.") end
    if #rest > LONGEST_ALIAS then return tell(player, "An alias is at most " .. LONGEST_ALIAS .. " bytes long.") end
    aliases[word] = line
    if #rules.keys(aliases) > MOST then return tell(player, "You can have at most " .. MOST .. " aliases.") end
    player:set_cache("aliases", aliases)
  end
  tell(player, aliases[word] and word .. " = " .. aliases[word] or "You have no such alias.")
end)

command("unalias", {usage = "unalias WORD", help = "Removes an alias."}, function(player, rest)
  local aliases, word = player:cache("aliases") or {}, rest:lower()
  if not aliases[word] then return tell(player, "You have no such alias.") end
  aliases[word] = nil
  player:set_cache("aliases", next(aliases) and aliases)
  tell(player, "The alias " .. word .. " is gone.")
end)
