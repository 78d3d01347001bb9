-- `cast`, `spells` and the commands of skills.
local rules = require("../area_rules")
local effects = require("../effects")
local book = require("book")
local mana = require("mana")
local working = require("../lazy")("/std/lib/magic/working")
local casting = {}

local recovering, waiting = false, false

-- Runs `act` once the player is ready, which is a round after their last that gave true. One act may wait its turn.
function casting.when_ready(player, act)
  if waiting then return tell(player, phrase("cast-busy")) end
  waiting = true
  local mine = true
  finally(function() waiting = waiting and not mine end)
  while recovering do wait_ticks(1) end
  if not environment() then return end
  if require("../harm").is_helpless(player) then return tell(player, phrase("effect-helpless")) end
  if not act() then return end
  recovering, waiting, mine = true, false, false
  spawn(function()
    wait_ticks(rules.ROUND)
    recovering = false
  end)
end

local function work(player, spell, words)
  local about = mana.of(player)
  about.spell, about.skill, about.cost = effects.title(spell.name), spell.is_skill or false, spell.mana
  about.count = effects.cooling(player, spell.name)
  if about.count > 0 then return tell(player, phrase("cast-cooling", about)) end
  if about.mp < spell.mana then return tell(player, phrase("cast-no-mana", about)) end
  local targets, why = working.aim(spell, words)
  if not targets then return why and tell(player, why) end
  local works = book.chance(player, spell) == 100 or math.random(100) <= book.chance(player, spell)
  if not mana.add(player, -(works and spell.mana or spell.mana // 2)) then return tell(player, phrase("cast-no-mana", about)) end
  about.mp = player:get("mp")
  if not works then
    tell(player, phrase("cast-failed", about))
    return true
  end
  if spell.cooldown then effects.cooldown(player, spell.name, spell.cooldown) end
  local target = spell.target ~= "foes" and targets[1] ~= player and targets[1] or nil
  about.target = target and rules.title(target)
  tell(player, phrase(target and "cast-done-at" or "cast-done", about))
  working.proclaim(spell, target)
  for _, each in ipairs(targets) do working.work(spell, each, player:get("level") or 1) end
  return true
end

local function attempt(player, spell, words)
  if book.knows(player, spell) then return casting.when_ready(player, function() return work(player, spell, words) end) end
  local level = book.level_for(player, spell)
  return decline(phrase(level and "cast-too-soon" or "cast-not-known", {spell = effects.title(spell.name), level = level}))
end

function casting.use_skill(player, name, rest)
  local skill = book.all[name]
  if not skill then return false end
  return attempt(player, skill, rest)
end

function casting.cast(player, rest)
  if rest == "" then return decline(phrase("cast-what")) end
  local chosen, words = book.read(player, rest)
  if not chosen then return decline(phrase("cast-unknown")) end
  return attempt(player, chosen, words)
end

local function line_for(player, each)
  local title = effects.title(each.name)
  local about = {level = book.level_for(player, each), cost = each.mana, chance = book.chance(player, each),
                 about = each.about or phrase("spell-about", {id = each.name:gsub(" ", "_")})}
  local known = book.knows(player, each)
  local typed = each.is_skill and each.name or "cast " .. each.name
  about.spell = (known and ("#{link %s}%s#{/link}"):format(typed, title) or title) .. (" "):rep(18 - utf8.len(title))
  return "  " .. phrase(known and "spells-line" or "spells-line-later", about)
end

function casting.list(player)
  local lines = {phrase("spells-heading", mana.of(player))}
  for _, each in ipairs(book.list(player, function(one) return book.level_for(player, one) end)) do
    lines[#lines + 1] = line_for(player, each)
  end
  tell(player, #lines > 1 and table.concat(lines, "\n") or phrase("spells-none"))
end

-- A creature casts at no cost. What would harm goes at the target, and what would help goes to the target only if
-- `kindly` is set, and otherwise to the creature itself.
function casting.invoke(creature, target, _, order)
  if not rules.is_real(creature) then return end
  local spell = book.get(order.spell)
  if not book.is_hostile(spell) and not order.kindly then target = creature end
  if order.kindly and working.is_needless(spell, target, rules.area(creature)) then return end
  local targets = spell.target == "foes" and order.foes or {target}
  working.proclaim(spell, spell.target ~= "foes" and target or nil)
  for _, each in ipairs(targets) do working.work(spell, each, rules.number(creature, "level")) end
end

return casting
