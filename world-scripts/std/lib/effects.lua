-- Effects and cooldowns, for any of the world's scripts. /std/lib/features/effects does the work, in the VM of
-- whoever is affected. In a builder's home they do nothing, and area_effects.lua has an area's limits.
local rules = require("area_rules")
local phrase = phrase -- in case the script that uses this has a global of that name
local effects = {}

local function counts(who) return rules.counts(this()) and rules.counts(who) end

-- An area's creature must not keep anyone waiting, and an area reaches only its own.
local function send_to_area(event, who, details)
  if not (rules.area(who) and (rules.counts(this()) or rules.area(this()) == rules.area(who))) then return false end
  local source = this()
  spawn(function() fire(event, who, source, nil, details) end)
  return true
end

-- Gives false if it was not applied because of a builder.
function effects.apply(who, effect)
  local fault = require("faults").effect(effect)
  if fault then error("effects.apply: " .. fault, 2) end
  if rules.area(this()) and who.kind == "player" then return rules.ask(who, "effect", effect) or false end
  if not counts(who) then return send_to_area("effect_apply", who, effect) end
  if fire("effect_apply", who, this(), nil, effect) then return true end
  if who:exists() then error('effects are off; turn them on with a plugin that inherits "/std/lib/features/effects"', 2) end
  return false
end

-- Ends the effects of that name or group, or without one all that are timed.
function effects.remove(who, name)
  if counts(who) then fire("effect_remove", who, this(), nil, {name = name})
  elseif who.kind == "player" then rules.ask(who, "cure", name)
  else send_to_area("effect_remove", who, {name = name}) end
end

-- The effect of that name, with the seconds `left` and its `stacks`, or nil.
function effects.find(who, name)
  return (rules.counts(who) and rules.field(who, "effects") or {})[name]
end

-- What effects, worn things and training add to a stat.
function effects.total(who, stat)
  return require("harm").totals(who)[stat] or 0
end

-- The whole seconds until a cooldown is over.
function effects.cooling(who, name)
  return math.max(0, math.ceil(((who:get("cooldowns") or {})[name] or 0) - now()))
end

-- Starts a cooldown and gives true, or gives false and the seconds left of one that is running.
function effects.cooldown(who, name, seconds)
  if not counts(who) then return false, 0 end
  local function start(old)
    local running = {}
    for each, ends in pairs(old or {}) do running[each] = ends > now() and ends or nil end
    if running[name] then return end
    running[name] = now() + seconds
    return running
  end
  if who.kind == "player" then
    if rules.update(who, "cooldowns", start) then return true end
  else
    local running = start(who:get("cooldowns"))
    if running then
      who:set("cooldowns", running)
      return true
    end
  end
  return false, effects.cooling(who, name)
end

-- How an effect, a spell or a stat is shown. The catalogue's selectors cannot have spaces.
function effects.title(name)
  return phrase("effect-name", {name = name, id = (name:gsub(" ", "_"))})
end

return effects
