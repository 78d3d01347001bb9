-- What a blow does to a player. It runs in that player, for /std/plugins/combat.
local rules = require("area_rules")
local stats = require("stats")
local gear = require("gear")
local harm = require("harm")

local me = this()

local dodged_at -- An area can strike as often as it likes, but teaches only once a second.

local function is_rival(ob) return ob.kind == "player" and ob ~= me end

-- Another player's harm kills only where the two may fight to the death, wherever it was begun.
local function is_spared(cause, how)
  return is_rival(cause) and (how.parting or not require("rivals").may_kill(cause))
end

-- In `how`, besides what /std/lib/harm explains, `parting` marks the blow at one who walks away.
local function suffer(attacker, how)
  local foe, by_rival, cause = rules.Title(attacker), is_rival(attacker), how.by or attacker
  if not (how.what or how.parting) then
    local seen = phrase("fight-blow-seen", {foe = foe, player = me.name})
    if by_rival then require("rivals").tell_others(environment(), me, attacker, seen) else say(me, seen) end
  end
  local spare = (by_rival or how.by) and is_spared(cause, how)
  local damage = harm.absorb(how.damage or harm.roll(attacker), gear.armor(me), how)
  local about = {foe = foe, what = how.what, damage = damage,
                 hp = math.max(spare and 1 or 0, stats.get(me, "hp") - damage), maxhp = stats.get(me, "maxhp")}
  tell(me, phrase(how.parting and "fight-parting-blow" or how.what and "fight-hit-by" or "fight-blow", about))
  if by_rival then
    about.creature = me.name
    tell(attacker, phrase(how.what and "creature-hit-by" or "creature-hit", about))
  end
  local second = rules.area(attacker) and now() // 1
  if not how.what and (not second or second ~= dodged_at) then
    dodged_at = second or dodged_at
    stats.practice(me, "dodging")
  end
  stats.hurt(me, damage, cause, spare)
end

return {is_rival = is_rival, suffer = suffer}
