-- `practice` with an NPC that `teaches`, and `train` with one that `trains`.
-- Sessions come with levels. What is left is worked out from what they bought, so spending one is a single change.
local rules = require("../area_rules")
local lazy = require("../lazy")
local effects = lazy("/std/lib/effects")
local book = lazy("/std/lib/magic/book")
local training = {}

local STATS = {"strength", "intelligence", "wisdom", "dexterity", "constitution", "maxhp", "maxmp"}
local STEPS = {maxhp = 5, maxmp = 10} -- an attribute goes up by 1
local TOP_ATTRIBUTE = 8

local function offers(ob, field) return ob.kind == "npc" and rules.counts(ob) and rules.field(ob, field) end

function training.teacher(field)
  for _, ob in ipairs(environment():contents()) do
    if offers(ob, field) then return ob end
  end
end

local function left(player, first, per_level, bought, steps)
  local sessions = first + per_level * ((player:get("level") or 1) - 1)
  for name, amount in pairs(bought or {}) do sessions = sessions - amount // (steps[name] or 1) end
  return math.max(0, sessions)
end

local function practices(player) return left(player, 5, 3, player:get("practiced"), {}) end
local function trains(player) return left(player, 3, 1, player:get("trained"), STEPS) end

local function is_taught(spell)
  for _, ob in ipairs(environment():contents()) do
    local taught = offers(ob, "teaches")
    if taught == true then return true end
    for _, name in ipairs(type(taught) == "table" and taught or {taught or nil}) do
      if name == spell.name or name == this():get("class") then return true end
    end
  end
end

local function list_practice(player)
  local lines = {phrase("practice-heading", {count = practices(player)})}
  for _, spell in ipairs(book.known(player)) do
    local link = ("#{link practice %s}%s#{/link}"):format(spell.name, effects.title(spell.name))
    lines[#lines + 1] = "  " .. phrase("practice-line", {spell = link, chance = book.chance(player, spell)})
  end
  if #lines == 1 then lines[2] = phrase("spells-none") end
  tell(player, table.concat(lines, "\n"))
end

function training.practice(player, rest)
  if rest == "" then return list_practice(player) end
  local spell = book.pick(rest, book.known(player))
  if not spell then return decline(phrase("practice-unknown")) end
  local about, why = {spell = effects.title(spell.name)}, nil
  if not is_taught(spell) then return decline(phrase("practice-no-teacher", about)) end
  local done = rules.update(player, "practiced", function(practiced)
    why = book.chance(player, spell) == 100 and "practice-mastered" or practices(player) == 0 and "practice-none-left"
    if why then return end
    practiced = practiced or {}
    practiced[spell.name] = (practiced[spell.name] or 0) + 1
    return practiced
  end)
  about.chance, about.count = book.chance(player, spell), practices(player)
  tell(player, phrase(done and "practice-done" or why, about))
end

local function stat_name(stat) return phrase("stat-name", {stat = stat}) end

function training.train(player, rest)
  local choices, links = {}, {}
  for at, stat in ipairs(STATS) do
    choices[at] = {short = stat_name(stat), keywords = phrase_words("words-train-" .. stat)}
    links[at] = ("#{link train %s}%s#{/link}"):format(choices[at].keywords[1], stat_name(stat))
  end
  local stat, why = STATS[rest ~= "" and match_list(rest, choices) or 0], nil
  if not stat then return tell(player, phrase("train-list", {count = trains(player), stats = table.concat(links, ", ")})) end
  if not training.teacher("trains") then return decline(phrase("train-no-trainer")) end
  local done = rules.update(player, "trained", function(trained)
    trained = trained or {}
    why = not STEPS[stat] and (trained[stat] or 0) >= TOP_ATTRIBUTE and "train-at-most"
      or trains(player) == 0 and "train-none-left"
    if why then return end
    trained[stat] = (trained[stat] or 0) + (STEPS[stat] or 1)
    return trained
  end)
  if done then fire("modifiers_changed", player) end
  tell(player, phrase(done and "train-done" or why, {stat = stat_name(stat), count = trains(player)}))
end

-- Tells of the spells that come with a new level.
function training.announce(player)
  for _, spell in ipairs(book.known(player)) do
    if book.level_for(player, spell) == player:get("level") then
      tell(player, phrase("spell-learned", {spell = effects.title(spell.name)}))
    end
  end
end

return training
