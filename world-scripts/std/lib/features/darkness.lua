-- Dark rooms, night outdoors and blindness, and the lights that players carry against them.
needs_edition(2, {"/std/plugins/equipment"})
local rules = require("../lazy")("/std/lib/area_rules")
local light = require("../light")

local BURN_TICKS = 15
local LONGEST_BURN = 30 -- seconds. A longer gap between ticks was time that nobody was near.

-- The commands that a player cannot use without seeing. The plugin that inherits this may add to them.
needs_sight = {list = true, buy = true, sell = true, value = true}

local was_dark -- what the veil last found, or nil if it has not been asked since the plugin was loaded

-- Lights come and go by many means, so a player checks each round, but only in a room where that could matter.
add_veil(function(player)
  local room = environment()
  local is_gloomy = light.may_be_dark(room)
  if is_gloomy then every_ticks(rules.ROUND, "darkness_watch") end
  was_dark = is_gloomy and light.is_dark(room)
  local why = light.why_unseen(player, was_dark)
  if why then player:set_attribute("unseeing", true) end
  return why and phrase("darkness-" .. why)
end)

-- The guard clears its own attribute, which spares the veil that work in every lit room.
add_guard("unseeing", function(player, verb)
  if not light.why_unseen(player, was_dark) then return player:set_attribute("unseeing", nil) end
  if needs_sight[verb] then return phrase("darkness-refusal") end
end)

-- Those in one room share each search for a light, or a crowd would cost its square.
function darkness_watch()
  local room = environment()
  if not light.may_be_dark(room) then
    cancel("darkness_watch")
    return check_veil()
  end
  local seen = room:attribute("darkness_seen")
  if not seen or now() - seen.time >= 1 then
    seen = {time = now(), dark = light.is_dark(room)}
    room:set_attribute("darkness_seen", seen)
  end
  if seen.dark ~= was_dark then check_veil() end
end

local function look_again(who)
  if who.kind == "player" then check_veil() end
end

on("totals_changed", look_again)

local function show_change()
  local room = environment()
  while room and room.kind ~= "room" do room = room:environment() end
  for _, ob in ipairs(room and room:contents() or {}) do
    if ob.kind == "player" then fire("light_seen", ob) end
  end
end

-- This runs in the light itself, which burns only while there are players near.
on("light_changed", function(item)
  if not rules.is_real(item) then return end
  if item:get("lit") and item:get("hours") then
    state.burned_at = now()
    every_ticks(BURN_TICKS, "light_burn")
  end
  if rules.counts(item) then show_change() end -- an area cannot fire at players, who notice within a round
end)

on("light_seen", look_again)

function light_burn()
  local item = this()
  local before = tonumber(item:get("hours"))
  if not (before and item:get("lit")) then return cancel("light_burn") end
  local left = math.max(0, before - math.min(LONGEST_BURN, now() - state.burned_at) / require("../almanac").hour)
  local about = {thing = rules.Title(item)}
  state.burned_at = now()
  item:set("hours", left)
  if left > 0 then return before > 0.5 and left <= 0.5 and emit(phrase("light-gutters", about)) end
  item:set("lit", false)
  emit(phrase("light-burned-out", about))
  fire("light_changed", item)
end

local function is_light(item) return item.kind == "item" and rules.field(item, "type") == "light" end
local function is_spent(item) return (tonumber((rules.field(item, "hours"))) or 1) <= 0 end
local function can_kindle(item) return is_light(item) and not item.lit and not is_spent(item) end
local function can_snuff(item) return is_light(item) and item.lit end

local function set_lit(player, item, verb)
  local about = {player = player.name, thing = rules.title(item)}
  item:set("lit", verb == "light")
  tell(player, phrase(verb .. "-done", about))
  say(player, phrase(verb .. "-seen", about))
  fire("light_changed", item)
  if rules.area(item) then show_change() end
end

-- Each declines a home's light, which may have an action of its own.
local function why_not(verb, item)
  if not is_light(item) or not rules.is_real(item) then return verb .. "-cannot" end
  if (verb == "light") == (item.lit and true or false) then return verb .. "-already" end
  if verb == "light" and is_spent(item) then return "light-spent" end
end

for _, each in ipairs{{"light", {"kindle"}, can_kindle}, {"snuff", {"extinguish", "douse"}, can_snuff}} do
  local verb, aliases, suits = table.unpack(each)
  command(verb, {aliases = aliases, pattern = "THING"}, function(player, item)
    local why = why_not(verb, item)
    if why then return decline(phrase(why, {thing = rules.title(item), subject = rules.Title(item)})) end
    set_lit(player, item, verb)
  end, suits)
  add_menu(verb, function(_, thing) return not why_not(verb, thing) and phrase(verb .. "-menu") end)
end

-- To hold a light is to light it.
on("item_equipped", function(player, item)
  if not why_not("light", item) then set_lit(player, item, "light") end
end)

-- One that was made lit begins to burn when it is picked up.
on("take", function(_, item)
  if item.lit and rules.is_real(item) then fire("light_changed", item) end
end)
