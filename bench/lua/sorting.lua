-- Sorting: a leaderboard of 1,000 players is ranked by score, by guild and level, and by name.
local GUILDS = {"Thieves", "Mages", "Rangers", "Knights", "Bards"}
local SYLLABLES = {"an", "bel", "cor", "dra", "eth", "fin", "gal", "hob", "ith", "jor"}

local function by_score(a, b)
  if a.score ~= b.score then return a.score > b.score end
  return a.id < b.id
end

local function by_guild(a, b)
  if a.guild ~= b.guild then return a.guild < b.guild end
  if a.level ~= b.level then return a.level > b.level end
  return a.id < b.id
end

return function()
  local seed = 1
  local function random(most)
    seed = (seed * 75 + 74) % 65537
    return seed % most + 1
  end
  local players, names, check = {}, {}, 0
  for id = 1, 1000 do
    names[id] = SYLLABLES[random(10)] .. SYLLABLES[random(10)] .. SYLLABLES[random(10)]
    players[id] = {id = id, name = names[id], guild = GUILDS[random(5)], level = random(50), score = random(9000)}
  end
  for _, order in ipairs{by_score, by_guild} do
    table.sort(players, order)
    for rank = 1, 10 do check = check + rank * players[rank].id end
  end
  table.sort(names)
  return check + #names[500]
end
