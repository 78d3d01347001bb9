-- What an area may ask to have done to a player. This runs in the player, with the world's authority,
-- so it trusts nothing that it is sent, and charges each reward to the area's budget first.
local rules = require("area_rules")
local stats = require("stats")
local quests = require("quests")
local phrase, spend_budget, needs_edition = phrase, spend_budget, needs_edition -- in case the script has such globals
local requests = {}

local SKILLS = {fighting = true, dodging = true, healing = true, gathering = true}
local MOST_CORPSES = 20 -- in one room
local MOST_QUESTS, MOST_GOALS = 30, 10 -- of one area in one journal; of one quest

local function whole(amount)
  return type(amount) == "number" and math.max(0, math.tointeger(math.floor(amount)) or 0) or 0
end

local function line(text, longest)
  if type(text) ~= "string" then return end
  return (text:sub(1, (utf8.offset(text, longest + 1) or 0) - 1):sub(1, 4 * longest):gsub("%c+", " "))
end

-- Gives what the budget covers, and tells the player if that is not all, though only once a minute.
local function charge(asker, reward, amount)
  local covered = spend_budget(asker, reward, whole(amount))
  local key = "area-no-" .. reward
  if covered < whole(amount) and not this():cache(key) then
    tell(this(), phrase(key))
    this():set_cache(key, true, 60)
  end
  return covered
end

function requests.award(asker, xp) stats.award(this(), charge(asker, "xp", xp)) end
function requests.heal(_, points) return stats.heal(this(), whole(points)) end
function requests.hurt(asker, points) stats.hurt(this(), whole(points), asker) end

function requests.blow(asker, how)
  fire("blow", this(), asker, nil, {damage = whole(how.damage), what = line(how.what, 60),
                                    magical = how.magical == true, harmless = how.harmless == true})
end

function requests.effect(asker, asked)
  local effect = require("area_effects").confine(rules.area(asker), asked)
  return effect and fire("effect_apply", this(), asker, nil, effect)
end

function requests.cure(asker, name)
  fire("effect_remove", this(), asker, nil, {name = line(name, 40), area = rules.area(asker)})
end

-- A use of a skill costs one point of experience.
function requests.practice(asker, skill)
  local is_known = SKILLS[skill] or (this():get("skills") or {})[skill]
  if is_known and spend_budget(asker, "xp", 1) == 1 then stats.practice(this(), skill) end
end

function requests.kill(asker)
  if asker.kind ~= "npc" then return end
  if this():attribute("foe") == asker then this():set_attribute("foe", nil) end
  fire("kill", this(), asker)
end

function requests.corpse(asker, gold)
  local corpses = 0
  for _, ob in ipairs(environment():contents()) do
    if ob:is("/std/items/corpse") then corpses = corpses + 1 end
  end
  if asker.kind ~= "npc" or asker:environment() ~= environment() or corpses >= MOST_CORPSES then return end
  local corpse = clone("/std/items/corpse")
  call(corpse, "fill", line(rules.title(asker), 60), charge(asker, "gold", gold))
  for _, item in ipairs(asker:contents()) do move(item, corpse) end
end

local function path_in(text)
  return type(text) == "string" and #text <= 200 and text:sub(1, 1) == "/" and full_path(text) or nil
end

function requests.start(asker, quest)
  needs_edition(2, {"/std/lib/quests"})
  local entry = {id = line(quest.id, 80), title = line(quest.title, 80), text = line(quest.text, 400), goals = {}}
  for n = 1, math.min(#quest.goals, MOST_GOALS) do
    local goal = quest.goals[n]
    entry.goals[n] = {text = line(goal.text, 80) or "", count = whole(goal.count),
                      step = line(goal.step, 80), kill = path_in(goal.kill), bring = path_in(goal.bring)}
  end
  local count = 0
  for _, other in ipairs(this():get("journal") or {}) do
    if quests.area_of(other) == rules.area(asker) then count = count + 1 end
  end
  entry.from = asker.path
  return entry.id ~= nil and entry.title ~= nil and count < MOST_QUESTS and quests.enter(this(), entry)
end

function requests.advance(asker, id, step) return quests.count_step(this(), id, step, rules.area(asker)) end
function requests.close(asker, id) return quests.close(this(), id, rules.area(asker)) end

-- An area is heard only while the player is in one of its rooms.
return function(asker, request, ...)
  local area, room = rules.area(asker), this():environment()
  if not (area and room and rules.area(room) == area and requests[request]) then return end
  local done, result = pcall(requests[request], asker, ...)
  if done then return result end
end
