-- Other ways of saying things. `instead` runs a line as if the player had typed it.
-- A room's own action, such as the loft's `read`, is tried before any plugin.

-- `reword(rest)` gives the line that was meant, or nil and what to say.
local function synonym(verb, options, reword)
  command(verb, options, function(player, rest)
    local line, advice = reword(rest:lower())
    -- Builders' actions come after plugins, so in a home these words are left to them.
    -- `decline` passes the line on, and its reason is shown only if nothing else takes it.
    if environment().path:find("^/home/") then return decline(advice or "Here you would have to type: " .. line) end
    if not line then return decline(advice) end
    instead(line)
  end)
end

synonym("read", {usage = "read THING", help = "Reads a sign, a book or a stone."}, function(rest)
  if rest == "" then return nil, phrase("naming-what", {verb = "Read"}) end
  return "look " .. rest
end)

synonym("search", {usage = "search [THING]", help = "The same as look, unless something is hidden."}, function(rest)
  if is_among(rest, phrase_words("words-all")) then return "look" end
  return "look " .. rest
end)

synonym("ask", {aliases = {"greet", "speak", "hello"}, usage = "ask SOMEONE", help = "The same as talk."}, function(rest)
  if match(rest) then return "talk " .. rest end
  local _, whom = parse("[TEXT] [about|for TEXT]", rest, this())
  return "talk " .. (whom or "")
end)

synonym("sit", {help = "The same as rest."}, function() return "rest" end)

-- `perform` runs a line there and then, so a command can run several.
command("twice", {pattern = "", help = "Repeats your last command two times."}, function()
  local line = last_line()
  if not line then return decline(phrase("again-nothing")) end
  for _ = 1, 2 do perform(line) end
end)

synonym("enter", {aliases = {"walk", "leave", "back"}, usage = "enter PLACE",
                  help = "Goes to a neighbouring place by name, as in: enter inn"}, function(rest)
  local ways, places = {}, {}
  for direction, room in pairs(environment():exits()) do
    ways[#ways + 1], places[#places + 1] = direction, {short = room.short, keywords = {direction, room.path}}
  end
  if rest == "" and #ways == 1 then return "go " .. ways[1] end
  -- All the words, or else the last, as in `walk over to the inn`, must fit one place and no second.
  for _, words in ipairs{rest, rest:match("%S*$")} do
    local at = match_list(words, places)
    if at and not match_list("2." .. words, places) then return "go " .. ways[at] end
  end
  return nil, "Which way? Type a direction, or #{link exits}exits#{/link} to see where each leads."
end)

synonym("climb", {usage = "climb [down]", help = "Goes up, or else down."}, function(rest)
  local exits = environment():exits()
  if exits[rest] then return "go " .. rest end
  return (rest:find("down") or not exits.up) and "down" or "up"
end)
