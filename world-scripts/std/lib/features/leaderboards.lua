-- `leaderboard`: each ranks players by one of their fields, in a collection of its own.
local orders = require("../society/orders")
local rules = require("../lazy")("/std/lib/area_rules")

leaderboards = {experience = "xp", kills = "creatures_killed"} -- the field that each ranks by

local SHOWN = 10

local function ranking(name)
  return collection("std_leaders_" .. name:gsub("%s", "_"))
end

-- `state` has what was last recorded for this player, so that only a change is written.
local function record(player)
  if player.kind ~= "player" then return end
  for name, field in pairs(leaderboards) do
    local score = tonumber((player:get(field))) or 0
    if score ~= (state[name] or 0) then
      ranking(name):set(player.id, score > 0 and player or nil, score > 0 and score or nil)
      state[name] = score
    end
  end
end

local function table_of(name, title)
  local lines = {phrase("leaderboard-title", {title = title})}
  for place, row in ipairs(ranking(name):top(SHOWN)) do
    lines[place + 1] = phrase("leaderboard-line", {place = place, player = row.value.name, score = row.rank})
  end
  lines[#lines + 1] = lines[2] and phrase("leaderboard-own", {score = state[name] or 0}) or phrase("leaderboard-empty")
  return table.concat(lines, "\n")
end

orders.command("leaderboard", function(player, rest)
  record(player)
  local names, choices = rules.keys(leaderboards), {}
  for n, name in ipairs(names) do choices[n] = {short = phrase("leaderboard-name", {name = name}), keywords = {name}} end
  local at = rest == "" and 1 or match_list(rest, choices)
  if at and names[at] then tell(player, table_of(names[at], choices[at].short)) end
  if rest ~= "" and at then return end
  for n, choice in ipairs(choices) do choices[n] = phrase("leaderboard-link", {title = choice.short}) end
  tell(player, phrase("leaderboard-list", {links = table.concat(choices, ", ")}))
end, {"leaderboards", "leaders"})

on("kill", function(player, creature)
  if player.kind ~= "player" or not rules.counts(creature) then return end
  player:add("creatures_killed", 1)
  record(player)
end)

for _, event in ipairs{"level", "login", "logout"} do on(event, record) end

on("account_deleted", function(_, player)
  for name in pairs(leaderboards) do ranking(name):set(player.id, nil) end
end)
