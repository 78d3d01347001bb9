-- A creature that can walk to a room, and patrol: inherit("/std/lib/walker").
local creature = inherit("creature")
local route, find = route, find -- in case the script that uses this has globals of those names

local PATIENCE = 10 -- tries in a row that get nowhere, before it gives a room up

set_fields{pace = 3}

-- The tick comes only while there are players in the area, so nobody begins a round of an empty town.
every_ticks(5, "creature_patrol")

function on_reload()
  creature.on_reload()
  every_ticks(5, "creature_patrol")
end

function creature_wander()
  if not state.walk then creature.creature_wander() end
end

local function field(key) return this():get(key) end

local function room_at(place)
  local room = place
  if type(place) == "string" then room = select(2, pcall(find, place)) end -- it may be no path at all
  if type(room) == "userdata" and room.kind == "room" then return room end
end

local function no_room(place)
  return "no room at " .. tostring(place) .. "; give a handle, or a path that begins with / or ~/"
end

-- The walk is in `state` and its steps are a timer's, so it outlasts restarts and crashes.
local function set_out(room, leg)
  state.walk = room and {to = room, leg = leg, tries = 0}
  if room then every(field("pace"), "creature_step") else cancel("creature_step") end
end

-- Gives at once. `on_walked(room, arrived)` is called when the walk is over. Nil stops the creature where it is.
function walk_to(place)
  local room = place and room_at(place)
  if place and not room then error("walk_to: " .. no_room(place), 2) end
  set_out(room)
end

local logged = {}

local function log_once(text)
  if not logged[text] then print(text) end
  logged[text] = true
end

-- A round goes from the second room of `patrol` to the last, and then to the first.
local function begin_leg(first)
  local stops = field("patrol") or {}
  for leg = first, #stops do
    local place = stops[leg % #stops + 1]
    local room = room_at(place)
    if not room then log_once("patrol: " .. no_room(place))
    elseif room ~= environment() then return set_out(room, leg) end
  end
end

function creature_patrol()
  local stops = field("patrol")
  if type(stops) ~= "table" then
    cancel("creature_patrol")
    assert(not stops, "the field patrol should be a list of rooms")
  elseif not state.walk then begin_leg(1) end
end

-- `state.foes` is cleared on the tick, which stops when the last player leaves, so it may name some who have gone.
local function is_fighting()
  for _, foe in ipairs(state.foes or {}) do
    if foe:environment() == environment() then return true end
  end
  return state.dead or (field("effect_totals") or field("starts_asleep")) and require("harm").is_helpless(this())
end

-- The way is found anew for each step, since doors and exits change, and others may move the creature.
local function step()
  local walk = state.walk
  if not walk then return cancel("creature_step") end
  if is_fighting() then return end
  local way = environment().kind == "room" and route(environment(), walk.to)
  if is_fighting() or state.walk ~= walk then return end
  walk.tries = way and way[1] and go(way[1]) and 0 or walk.tries + 1
  local arrived = environment() == walk.to
  if state.walk ~= walk or not (arrived or walk.tries >= PATIENCE) then return end
  set_out(nil)
  if walk.leg then begin_leg(walk.leg + 1) end
  return walk.to, arrived
end

local stepping = false

function creature_step()
  if stepping then return end -- a long search, or a slow `can_enter`
  stepping = true
  finally(function() stepping = false end)
  local room, arrived = step()
  if room and on_walked then on_walked(room, arrived) end
end
