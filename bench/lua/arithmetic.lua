-- Arithmetic: a height map from three octaves of noise, and arrows that fly over it until they land.
local SIZE = 48

local function lattice(x, y)
  local n = (x * 157 + y * 311) & 0x7fff
  n = (n ~ (n << 5) ~ (n >> 3)) & 0x7fff
  return n * n % 1009 / 1009
end

local function noise(x, y)
  local left, top = math.floor(x), math.floor(y)
  local u, v = x - left, y - top
  u, v = u * u * (3 - 2 * u), v * v * (3 - 2 * v)
  local upper = lattice(left, top) * (1 - u) + lattice(left + 1, top) * u
  local lower = lattice(left, top + 1) * (1 - u) + lattice(left + 1, top + 1) * u
  return upper * (1 - v) + lower * v
end

local function terrain()
  local heights = {}
  for y = 1, SIZE do
    local row = {}
    for x = 1, SIZE do
      local height, scale = 0, 16
      for _ = 1, 3 do
        height = height + noise(x / scale, y / scale) * scale
        scale = scale / 2
      end
      row[x] = height
    end
    heights[y] = row
  end
  return heights
end

local function flight(heights, vx, vy, vz)
  local x, y, z, steps = 0, 0, 30, 0
  while z > heights[math.floor(y) % SIZE + 1][math.floor(x) % SIZE + 1] do
    local drag = 1 - 0.0002 * math.sqrt(vx * vx + vy * vy + vz * vz)
    vx, vy, vz = vx * drag, vy * drag, vz * drag - 9.8 * 0.02
    x, y, z = x + vx * 0.02, y + vy * 0.02, z + vz * 0.02
    steps = steps + 1
  end
  return steps
end

return function()
  local heights, steps = terrain(), 0
  for arrow = 1, 120 do steps = steps + flight(heights, arrow % 30, 30 - arrow % 23, 5 + arrow % 17) end
  return steps
end
