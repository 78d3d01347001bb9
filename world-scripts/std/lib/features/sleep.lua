-- `sleep`, `wake` and `stand`. The attribute `slumber` holds the room in which a player lay down, or "spell".
needs_edition(2, {"/std/lib/creature", "/std/plugins/following"})
local rules = require("../rules")
local lazy = require("../lazy")
local stats = lazy("/std/lib/stats")
local resting = lazy("/std/lib/resting")
local sleeping = require("../sleeping")

local TIMES_REST = 2 -- how much faster than `rest` it heals

-- The commands that a sleeper keeps. The plugin that inherits this may add to them.
while_asleep = {}
for verb in ([[sleep wake stand again help who score skills spells affects inventory equipment journal time
               tell reply chat newbie party group gtell alias unalias ignore unignore unfollow yield wimpy bug typo]]):gmatch("%a+") do
  while_asleep[verb] = true
end

add_guard("slumber", function(player, verb)
  if not while_asleep[verb] then return phrase(sleeping.is_spellbound(player) and "sleep-spellbound" or "sleep-refusal") end
end)

local function get_up(player)
  player:set_attribute("slumber", nil)
  tell(player, phrase("wake-done"))
  say(player, phrase("wake-seen", {player = player.name}))
end

-- A room is shown after every move, so this is also where a sleeper who has been moved wakes.
add_veil("slumber", function(player)
  local slumber = player:attribute("slumber")
  if slumber == "spell" or slumber == environment() then return phrase("sleep-veil") end
  get_up(player)
end)

local function wake(player)
  local slumber = player:attribute("slumber")
  if not slumber or slumber == "spell" and has_handler("effect_apply") then return end
  get_up(player)
  check_veil()
end

for _, event in ipairs{"roused", "blow", "hurt", "fight_joined"} do on(event, wake) end

on("totals_changed", function(player)
  local is_bound = sleeping.is_spellbound(player)
  if player.kind ~= "player" or is_bound == (player:attribute("slumber") == "spell") then return end
  player:set_attribute("slumber", is_bound and "spell" or nil)
  if is_bound then busy() end
  check_veil()
end)

function sleep_round()
  local player = this()
  if not player:attribute("slumber") or resting.is_rested(player) then return cancel("sleep_round") end
  stats.heal(player, TIMES_REST * resting.recovery(player))
  for _ = 1, TIMES_REST do fire("rest_round", player) end
  if resting.is_rested(player) then tell(player, phrase("sleep-rested")) end
end

command("sleep", {pattern = ""}, function(player)
  if player:attribute("slumber") then return tell(player, phrase("sleep-already")) end
  if player:attribute("foe") then return tell(player, phrase("sleep-in-fight")) end
  busy() -- ends a rest, or any other activity
  player:set_attribute("slumber", environment())
  every_ticks(rules.ROUND, "sleep_round")
  tell(player, phrase("sleep-done"))
  say(player, phrase("sleep-seen", {player = player.name}))
  check_veil()
end)

local function wake_self(player)
  if sleeping.is_spellbound(player) then return tell(player, phrase("sleep-spellbound")) end
  if not player:attribute("slumber") then return decline(phrase("wake-needless")) end
  wake(player)
end

command("wake", function(player, rest)
  if rest == "" or is_among(rest, phrase_words("words-wake-up")) then return wake_self(player) end
  local read, other = parse("SOMEONE", rest, player)
  if not read then return decline(other) end
  if other == player then return wake_self(player) end
  local about = {player = player.name, sleeper = rules.title(other), subject = rules.Title(other)}
  if not sleeping.is_asleep(other) then return decline(phrase("wake-other-needless", about)) end
  if sleeping.is_spellbound(other) then return tell(player, phrase("wake-other-spellbound", about)) end
  tell(player, phrase("wake-other", about))
  tell(other, phrase("wake-other-felt", about))
  sleeping.wake(other)
end)

command("stand", function(player, rest)
  if rest ~= "" and not is_among(rest, phrase_words("words-wake-up")) then return false end
  if player:attribute("slumber") then return wake_self(player) end
  busy()
  tell(player, phrase("stand-done"))
end)

on("looked_at", function(player, other)
  if other.kind ~= "item" and sleeping.is_asleep(other) then tell(player, phrase("sleep-looked", {subject = rules.Title(other)})) end
end)

add_menu("sleep", function(player, thing)
  return thing == player and not player:attribute("slumber") and not resting.is_rested(player) and phrase("sleep-menu")
end)
add_menu("wake", function(_, thing)
  return (thing.kind == "player" or thing.kind == "npc") and sleeping.is_asleep(thing) and phrase("wake-menu")
end)
