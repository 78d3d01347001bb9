-- A room whose exits change places: inherit("/std/lib/maze"), and list the directions in the field `shuffles`.
set_fields{shuffle_seconds = 900}

function maze_shuffle()
  state.shuffling = nil
  local exits, ways = this():exits(), {}
  for _, direction in ipairs(this():get("shuffles") or {}) do
    if not door(direction) then ways[#ways + 1] = direction end
  end
  for at = #ways, 2, -1 do
    local one, other = ways[at], ways[math.random(at)]
    exits[one], exits[other] = exits[other], exits[one]
  end
  for _, direction in ipairs(ways) do set_exit(direction, exits[direction]) end
end

function on_create() maze_shuffle() end

-- Only a visit sets the timer, so a maze that nobody walks costs nothing.
function entered_inv(ob)
  if ob.kind ~= "player" or state.shuffling then return end
  state.shuffling = true
  after(this():get("shuffle_seconds"), "maze_shuffle")
end
