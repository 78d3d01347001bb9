-- `run 3n2e`: a step a tick, each as if it were typed, until there is trouble.
local MOST_STEPS = 50
local DIRECTIONS = {"north", "south", "east", "west", "northeast", "northwest", "southeast", "southwest",
                    "up", "down", "in", "out"}

-- Gives a function from a word to the direction that it is. As with commands, the world's language comes first.
local function direction_reader()
  local words = {}
  for _, direction in ipairs(DIRECTIONS) do words[direction] = phrase_words("words-direction-" .. direction) end
  return function(word)
    for _, direction in ipairs(DIRECTIONS) do
      if is_among(word, words[direction]) then return direction end
    end
  end
end

-- Letters are one direction if they can be, as `ne` is, and otherwise one each, as `nne` are.
local function ways_in(word, direction_of)
  local ways = {direction_of(word)}
  if ways[1] then return ways end
  for letter in word:gmatch(utf8.charpattern) do
    local way = direction_of(letter)
    if not way then return nil end
    ways[#ways + 1] = way
    if #ways > MOST_STEPS then break end
  end
  return ways
end

-- Gives the steps, or nil and why not.
local function read_route(text)
  local steps, direction_of = {}, direction_reader()
  text = text:gsub("[,;.]", " ")
  if text:find("%d%s*$") or text:find("%d%s+%d") or not text:find("%S") then return nil, phrase("run-what") end
  for digits, word in text:gmatch("(%d*)%s*([^%d%s]+)") do
    local ways, count = ways_in(word, direction_of), tonumber(digits) or 1
    if not ways then return nil, phrase("run-unknown", {word = word}) end
    if count < 1 then return nil, phrase("run-what") end
    if count > MOST_STEPS + 1 - #steps - #ways then return nil, phrase("run-too-far", {count = MOST_STEPS}) end
    for _ = 2, count do steps[#steps + 1] = ways[1] end
    table.move(ways, 1, #ways, #steps + 1, steps)
  end
  return steps
end

local current -- the steps of the run that is under way

-- Gives whether it took every step.
local function follow(player, steps)
  local was_veiled = check_veil()
  for n, direction in ipairs(steps) do
    local from = environment()
    if n > 1 then wait_ticks(1) end
    if current ~= steps or environment() ~= from or player:attribute("foe") then return false end
    if not perform(direction) or environment() == from then return false end
    local is_veiled = check_veil()
    if is_veiled and not was_veiled then return n == #steps end
    was_veiled = is_veiled
  end
  return true
end

command("run", function(player, rest)
  if current and (rest == "" or is_among(rest, phrase_words("words-run-stop"))) then
    current = nil
    return tell(player, phrase("run-stopped"))
  end
  local steps, why = read_route(rest)
  if not steps then return decline(why) end
  if player:attribute("foe") then return tell(player, phrase("run-in-fight")) end
  current = steps
  finally(function() if current == steps then current = nil end end)
  if not follow(player, steps) and current == steps then tell(player, phrase("run-stopped")) end
end)
