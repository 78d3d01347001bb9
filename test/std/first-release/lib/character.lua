-- What the rules need of every player. /std/lib/player inherits it.
-- It is small, since every player loads it; the plugins do the work, when there is any.
set_fields{level = 1, xp = 0, hp = 20, maxhp = 20}

function on_moved(from)
  local me = this()
  if me:attribute("foe") then fire("retreat", me, from) end
  for _, follower in ipairs(me:attribute("followers") or {}) do fire("lead", follower, me, from) end
end

function left_inv(item)
  for _, worn in pairs(this():get("equipment") or {}) do
    if worn == item then fire("unequip", this(), item, item) end
  end
end
