-- `sacrifice` clears away what lies on the ground, for a little gold.
local rules = require("../area_rules")

local CORPSE_GOLD = 1
local SHARE = 10 -- an item brings a tenth of its value, well under what a shop pays

local function is_corpse(thing) return thing:is("/std/items/corpse") end

local function why_not(thing)
  if thing.kind ~= "item" or not rules.is_real(thing) or rules.field(thing, "no_sacrifice") then return "sacrifice-cannot" end
  if not is_corpse(thing) and rules.field(thing, "fixed") or rules.number(thing, "gold") > 0 then return "sacrifice-cannot" end
  if #thing:contents() > 0 then return "sacrifice-not-empty" end
end

-- An item is picked up first, so that whatever guards it against `get` guards it against this.
local function sacrifice(player, thing)
  local about = {player = player.name, thing = rules.title(thing)}
  -- An area can leave any number of corpses, so it pays for them.
  local is_in_area = is_corpse(thing) and rules.area(environment())
  if not is_corpse(thing) then
    perform("get it@" .. thing.id:sub(-8))
    if thing:environment() ~= player then return end
  end
  -- An area's item has a value only once it has been carried.
  about.amount = is_corpse(thing) and CORPSE_GOLD or math.max(0, rules.number(thing, "value") // SHARE)
  if not destroy(thing) then return tell(player, phrase("thing-gone")) end
  if is_in_area then about.amount = spend_budget(environment(), "gold", about.amount) end
  tell(player, phrase("sacrifice-done", about))
  say(player, phrase("sacrifice-seen", about))
  if about.amount > 0 then self.exchange(about.amount) end
end

command("sacrifice", {aliases = {"sac"}, pattern = "HERE..."}, function(player, things)
  local refusal, used
  for _, thing in ipairs(things) do
    local why = why_not(thing)
    refusal, used = refusal or why and phrase(why, {thing = rules.title(thing)}), used or not why
    if not why then sacrifice(player, thing) end
  end
  if not used then return decline(refusal) end
end, function(thing) return not why_not(thing) end)

add_menu("sacrifice", function(_, thing) return is_corpse(thing) and not why_not(thing) and phrase("sacrifice-menu") end)
