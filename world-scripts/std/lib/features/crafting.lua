-- `craft` and `recipes`. The plugin that inherits this declares each recipe with `recipe`.
local rules = require("../rules")
local stats = require("../stats")

local MOST_AT_ONCE = 20
local OPTIONS = "makes count needs gold tool at skill rank ticks xp starting"
local declared = {}

local function is_path(path) return type(path) == "string" and path:sub(1, 1) == "/" and path:sub(1, 6) ~= "/home/" end
local function is_count(n, least) return math.type(n) == "integer" and n >= least end

local function fault_in(new)
  if type(new) ~= "table" or type(new.needs) ~= "table" or not next(new.needs) then
    return 'a recipe is a table such as {makes = "/town/items/pie", needs = {["/town/items/apple"] = 2}}'
  end
  local unknown = require("../faults").keys(new, OPTIONS)
  if unknown then return unknown end
  local paths = {new.makes or false, new.tool or "/", new.at or "/"}
  for path, count in pairs(new.needs) do
    if not is_count(count, 1) then return 'needs should give a count above 0 for each path, as in {["/town/items/apple"] = 2}' end
    paths[#paths + 1] = path
  end
  for _, path in ipairs(paths) do
    if not is_path(path) then return "makes, needs, tool and at should be whole paths outside /home, such as /town/items/pie" end
  end
  for key, least in pairs{count = 1, ticks = 1, gold = 0, rank = 0, xp = 0} do
    if not is_count(new[key] or least, least) then return key .. " should be a whole number, at least " .. least end
  end
end

function recipe(new)
  local fault = fault_in(new)
  if fault then error("recipe: " .. fault, 2) end
  new.skill = new.skill or "crafting"
  declared[#declared + 1] = new
end

local function missing_script(made)
  for _, paths in ipairs{{made.makes}, {made.tool}, {made.at}, rules.keys(made.needs)} do
    for _, path in ipairs(paths) do
      if not blueprint(path) then return path end
    end
  end
end

-- A recipe that names a missing script is reported and left out, so that the others still work.
local function sound_recipes()
  local sound = {}
  for _, made in ipairs(declared) do
    local missing = missing_script(made)
    if missing then spawn(function() error("a recipe names " .. missing .. ", where there is no script that loads", 0) end)
    else sound[#sound + 1] = made end
  end
  return sound
end

local function counted(path, count)
  local thing = rules.title(blueprint(path))
  return count > 1 and phrase("craft-counted", {thing = thing, count = count}) or thing
end

local function is_at(path)
  if environment():is(path) then return true end
  for _, ob in ipairs(environment():contents()) do
    if ob:is(path) then return true end
  end
end

-- What the recipe takes, or with a player only what they lack.
local function wants(made, player)
  local list = {}
  local function want(is_met, text) list[#list + 1] = not is_met and text or nil end
  for _, path in ipairs(rules.keys(made.needs)) do
    local short = made.needs[path] - (player and self.itemCount(path) or 0)
    want(short <= 0, counted(path, short))
  end
  local gold = (made.gold or 0) - (player and player:get("gold") or 0)
  want(gold <= 0, phrase("craft-gold", {amount = gold}))
  if made.tool then want(player and self.itemCount(made.tool) > 0, phrase("craft-tool", {thing = counted(made.tool, 1)})) end
  if made.at then want(player and is_at(made.at), phrase("craft-place", {place = counted(made.at, 1)})) end
  want((player and stats.rank(player, made.skill) or 0) >= (made.rank or 0),
       phrase("craft-rank", {skill = phrase("skill-name", {skill = made.skill}), rank = made.rank or 0}))
  return list[1] and table.concat(list, ", ")
end

local function show_recipes(player)
  local recipes = sound_recipes()
  local lines = {phrase(recipes[1] and "recipes-heading" or "recipes-none")}
  for _, made in ipairs(recipes) do
    local about = {thing = counted(made.makes, made.count or 1), needs = wants(made)}
    lines[#lines + 1] = "  " .. phrase(wants(made, player) and "recipes-line" or "recipes-line-ready", about)
  end
  tell(player, table.concat(lines, "\n"))
end

-- Of several recipes for the thing named, one that the player can follow is chosen.
local function recipe_named(player, words)
  local recipes, choices = sound_recipes(), {}
  for n, made in ipairs(recipes) do
    local script = blueprint(made.makes)
    choices[n] = {short = script.short, keywords = script.keywords}
  end
  local position, times = match_list(words, choices)
  for _, made in ipairs(position and recipes or {}) do
    if made.makes == recipes[position].makes and not wants(made, player) then return made, times end
  end
  return recipes[position], times
end

-- Nothing is used up until the end, and then all of it in one exchange.
local function finish(player, made)
  local items = {made.makes, made.count or 1}
  for _, path in ipairs(rules.keys(made.needs)) do table.move({path, -made.needs[path]}, 1, 2, #items + 1, items) end
  local done, why = false, "items"
  if not wants(made, player) then done, why = self.exchange{gold = -(made.gold or 0), items = items} end
  if not done then return tell(player, phrase(why == "full" and "get-full" or "craft-spoiled")) end
  stats.practice(player, made.skill)
  stats.award(player, made.xp or 0)
  fire("crafted", player, nil, nil, {makes = made.makes, count = made.count or 1})
  return true
end

local working = false

command("craft", function(player, rest)
  if rest == "" then return show_recipes(player) end
  local made, times = recipe_named(player, rest)
  if not made then return decline(phrase("craft-unknown")) end
  if working then return tell(player, phrase("craft-already")) end
  if player:attribute("foe") then return tell(player, phrase("craft-in-fight")) end
  local about = {player = player.name, thing = counted(made.makes, made.count or 1), needs = wants(made, player)}
  if about.needs then return tell(player, phrase("craft-lacking", about)) end
  busy()
  working = true
  local is_cut_short = true
  finally(function()
    working = false
    if is_cut_short then tell(player, phrase("craft-stopped")) end
  end)
  tell(player, made.starting or phrase("craft-started", about))
  say(player, phrase("craft-seen", about))
  for _ = 1, math.min(times, MOST_AT_ONCE) do
    wait_ticks(made.ticks or 4)
    if not finish(player, made) or wants(made, player) then break end
  end
  is_cut_short = false
end)

command("recipes", {pattern = ""}, show_recipes)
