-- A search: A* with a binary heap finds ways across a map of walls and swamps.
local SIZE = 40
local STEPS = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

local function push(heap, node)
  local at = #heap + 1
  while at > 1 and heap[at // 2].rank > node.rank do
    heap[at] = heap[at // 2]
    at = at // 2
  end
  heap[at] = node
end

local function pop(heap)
  local top, last = heap[1], table.remove(heap)
  local at, size = 1, #heap
  if size == 0 then return top end
  while at * 2 <= size do
    local child = at * 2
    if child < size and heap[child + 1].rank < heap[child].rank then child = child + 1 end
    if heap[child].rank >= last.rank then break end
    heap[at], at = heap[child], child
  end
  heap[at] = last
  return top
end

local function make_map()
  local map = {}
  for y = 1, SIZE do
    map[y] = {}
    for x = 1, SIZE do
      local is_wall = x % 6 == 3 and (y + x) % 11 > 1
      map[y][x] = not is_wall and {x = x, y = y, toll = (x * 7 + y * 13) % 5 + 1}
    end
  end
  return map
end

local function way(map, start, goal)
  local open, costs, came_from = {{cell = start, rank = 0}}, {[start] = 0}, {}
  while #open > 0 do
    local cell = pop(open).cell
    if cell == goal then break end
    for _, step in ipairs(STEPS) do
      local row = map[cell.y + step[2]]
      local near = row and row[cell.x + step[1]]
      local cost = near and costs[cell] + near.toll
      if near and cost < (costs[near] or math.huge) then
        costs[near], came_from[near] = cost, cell
        push(open, {cell = near, rank = cost + math.abs(goal.x - near.x) + math.abs(goal.y - near.y)})
      end
    end
  end
  local path = {goal}
  while came_from[path[#path]] do path[#path + 1] = came_from[path[#path]] end
  return path
end

return function()
  local map, length = make_map(), 0
  for y = 1, SIZE, 8 do length = length + #way(map, map[y][1], map[SIZE + 1 - y][SIZE]) end
  return length
end
