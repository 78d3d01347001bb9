-- Method calls: creatures of three classes, two deep, take their turns in a dungeon.
local function class(parent)
  local new = setmetatable({}, parent)
  new.__index = new
  return new
end

local Creature = class()

function Creature:new(name, level)
  return setmetatable({name = name, level = level, hp = level * 10, mana = 0, x = level, y = 0, deaths = 0}, self)
end

function Creature:max_hp() return self.level * 10 end
function Creature:armor() return self.level // 2 end
function Creature:power() return self.level + 2 end
function Creature:is_alive() return self.hp > 0 end
function Creature:distance_to(other) return math.abs(self.x - other.x) + math.abs(self.y - other.y) end
function Creature:heal(points) self.hp = math.min(self:max_hp(), self.hp + points) end

function Creature:hurt(points)
  self.hp = self.hp - math.max(1, points - self:armor())
  if not self:is_alive() then self:respawn() end
end

function Creature:respawn()
  self.deaths = self.deaths + 1
  self.hp, self.x, self.y = self:max_hp(), self.deaths % 7, self.deaths % 5
end

function Creature:approach(other)
  if self.x ~= other.x then self.x = self.x + (self.x < other.x and 1 or -1)
  else self.y = self.y + (self.y < other.y and 1 or -1) end
end

function Creature:act(foe)
  if self:distance_to(foe) > 1 then self:approach(foe) else foe:hurt(self:power()) end
end

local Warrior = class(Creature)

function Warrior:armor() return Creature.armor(self) + 3 end
function Warrior:power() return self.hp < self:max_hp() // 2 and self.level * 3 or self.level * 2 end

local Priest = class(Creature)

function Priest:act(foe)
  self.mana = self.mana + 1
  if self.mana < 4 then return Creature.act(self, foe) end
  self.mana = 0
  self:heal(self.level)
end

return function()
  local classes, party = {Creature, Warrior, Priest}, {}
  for i = 1, 30 do party[i] = classes[i % 3 + 1]:new("creature" .. i, i % 9 + 1) end
  for turn = 1, 1000 do
    for i, creature in ipairs(party) do creature:act(party[(i + turn // 50) % #party + 1]) end
  end
  local deaths = 0
  for _, creature in ipairs(party) do deaths = deaths + creature.deaths end
  return deaths
end
