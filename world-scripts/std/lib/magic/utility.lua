-- The standard spells that need more than numbers.
local rules = require("../area_rules")
local effects = require("../effects")
local utility = {}

local TELEPORT_STEPS = 12

function utility.dispel(_, target)
  effects.remove(target)
end

local function travel(who, room)
  local from = environment()
  -- A builder's room cannot hold anyone.
  local held = rules.counts(from) and from:get("no_recall")
  if not room or held or effects.find(who, "curse") then return tell(who, phrase("spell-goes-nowhere")) end
  -- Whatever keeps a player from `recall`, such as a gaol, keeps them from these.
  if who.kind == "player" and fire("recall", who) then return end
  say(who, phrase("spell-vanishes", {who = rules.Title(who)}))
  local moved, why = move(who, room)
  if not moved then tell(who, why or phrase("spell-goes-nowhere")) end
end

function utility.recall(caster)
  travel(caster, environment() ~= start_room() and start_room() or nil)
end

-- It goes only where the caster could have walked without a key.
function utility.teleport(caster)
  local here = environment()
  local room, seen, trail = here, {[here] = true}, {}
  for _ = 1, rules.counts(here) and TELEPORT_STEPS or 0 do
    local exits, ways = room:exits(), {}
    for _, direction in ipairs(rules.keys(exits)) do
      local next_room = exits[direction]
      if not seen[next_room] and rules.counts(next_room) then ways[#ways + 1] = next_room end
    end
    if #ways == 0 then break end
    room = ways[math.random(#ways)]
    if not route(trail[#trail] or here, room, {doors = true, limit = 50}) then break end
    seen[room], trail[#trail + 1] = true, room
  end
  travel(caster, trail[#trail])
end

function utility.identify(caster, item)
  local lines = {phrase("identify-heading", {thing = rules.Title(item)})}
  local function add(stat, value) lines[#lines + 1] = ("  %s: %s"):format(phrase("stat-name", {stat = stat}), value) end
  for _, key in ipairs{"level", "value", "damage", "armor", "heals", "charges"} do
    if item:get(key) then add(key, item:get(key)) end
  end
  local modifiers, spells = item:get("modifiers") or {}, item:get("spells") or {}
  for _, stat in ipairs(rules.keys(modifiers)) do add(stat, (modifiers[stat] > 0 and "+" or "") .. modifiers[stat]) end
  for _, name in ipairs(type(spells) == "table" and spells or {spells}) do add("spell", effects.title(name)) end
  tell(caster, #lines > 1 and table.concat(lines, "\n") or phrase("identify-plain", {thing = rules.Title(item)}))
end

return utility
