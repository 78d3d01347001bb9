-- What the rules need of every player. /std/lib/player inherits it.
-- It is small, since every player loads it; the plugins do the work, when there is any.
-- Edition 2
local has_handler = has_handler -- in case the script that builds on this has a global of that name
set_fields{level = 1, xp = 0, hp = 20, maxhp = 20}

-- A script that builds on this one may give only `hp` or only `maxhp`, and then that sets both.
local declare, hp, maxhp = set_fields

function set_fields(fields)
  local declared, why = pcall(declare, fields)
  if not declared then error(why:match(":%d+: (.*)") or why, 2) end -- blames the caller's line
  hp, maxhp = fields.hp or hp, fields.maxhp or maxhp
  declare{hp = hp or maxhp, maxhp = maxhp or hp}
end

-- One move at a time is passed on, so that each follower reads the right `went`.
local function lead(me, from, went)
  lock("lead", function()
    me:set_attribute("went", went)
    for _, follower in ipairs(me:attribute("followers") or {}) do fire("lead", follower, me, from) end
  end)
end

function on_moved(from, ...)
  local me = this()
  if me:attribute("foe") then fire("retreat", me, from) end
  if from.kind == "nowhere" then
    if me:cache("leader") or me:cache("followers") then fire("regroup", me) end
    -- With effects turned off, nothing else would take back the health that one has lent.
    if next(me:get("effect_totals") or {}) and not has_handler("effect_apply") then require("totals").clear() end
  elseif me:attribute("followers") then
    -- A world's own on_moved may pass on `from` alone, and then the way is unknown.
    lead(me, from, {direction = ..., unknown = select("#", ...) == 0})
  end
end

exports.area_request = public(function(...)
  return require("area_requests")(caller(), ...)
end)

function left_inv(item)
  for _, worn in pairs(this():get("equipment") or {}) do
    if worn == item then fire("unequip", this(), item, item) end
  end
end
