-- A wilderness: this one script is also every room from saltings@1,1 to saltings@9,9.
-- None of them costs anything until someone comes, or after they have gone.
set_virtual()
set_fields{outdoors = true, lit = true}

local SIZE = 9
local function square(x, y) return ("saltings@%d,%d"):format(x, y) end
local function on_map(x, y) return x >= 1 and x <= SIZE and y >= 1 and y <= SIZE end

-- The bare path has no key. It is an ordinary room, and here it is the way in.
if not room_key() then
  set_short("The sea wall")
  set_long("A bank of turf keeps fen and tide apart. Beyond it lie the saltings, mile upon shining mile, and far out \z
    there is a wreck. You could #{link wade}wade#{/link} out, and #eplant withy#n to mark your way. The pool is north.")
  add_exit("north", "/fen/heron_pool")
  add_item("bank", {"wall", "turf"}, "The sheep keep it mown, and take the credit for it.")
  add_item("saltings", {"tide", "wreck"}, "The wreck lies well to the south, and somewhat east.")
  add_item("withy", {"withies"}, "Willow wands, for marking where one has been. You have plenty.")
  add_item("pool", {"fen"}, "That is #{link north}north#{/link}, and fresher.")
  add_action("wade", nil, function(ob) move(ob, square(5, 1)) end)
  return
end

-- An error at the top level means that there is no such room. Each square has one spelling: "05,1" is not "5,1".
local x, y = room_key():match("^([1-9]%d*),([1-9]%d*)$")
x, y = tonumber(x or 0), tonumber(y or 0)
assert(on_map(x, y), "that is out at sea")

for _, way in ipairs{{"north", 0, -1}, {"east", 1, 0}, {"south", 0, 1}, {"west", -1, 0}} do
  local direction, to_x, to_y = way[1], x + way[2], y + way[3]
  if on_map(to_x, to_y) then add_exit(direction, square(to_x, to_y)) end
end
if y == 1 then add_exit("north", "saltings") end

-- The ground follows from the key, not from chance, so it is the same on every visit.
local GROUNDS = {
  {"Sea lavender", "Sea lavender spreads like a low purple smoke. A lark is up somewhere, and will not come down."},
  {"A winding creek", "A creek doubles back on itself, having forgotten something. Small crabs leave sideways."},
  {"Shining mud", "The mud holds the whole sky, and is trying for your boots as well."},
  {"A bank of shells", "Cockle shells crunch underfoot. A row of oystercatchers turns to face the other way."},
  {"Samphire flats", "Samphire stands in the wet like a forest seen from a great height."},
}
local title, scene = table.unpack(GROUNDS[(x * x + 3 * y + x * y) % #GROUNDS + 1])

local WRECK_X, WRECK_Y = 7, 6
if x == WRECK_X and y == WRECK_Y then
  title, scene = "The wreck of the Patience", "A barge lies on her side, still waiting for the tide."
  add_item("barge", {"wreck", "patience"}, "Her cargo was salt. The sea has had it back.")
  add_object("items/float", {respawn = 600})
else
  local ways = {}
  if y ~= WRECK_Y then table.insert(ways, y < WRECK_Y and "south" or "north") end
  if x ~= WRECK_X then table.insert(ways, x < WRECK_X and "east" or "west") end
  scene = scene .. " The wreck is to the " .. table.concat(ways, "-") .. ", and the sea wall is north."
end

set_short(title)
function long()
  return scene .. (state.planter and " A withy stands here, planted by " .. state.planter .. "." or "")
end

-- A square whose `state` has changed is kept, and so is one where something has been dropped.
add_action("plant", "withy", function(ob)
  if state.planter then return tell(ob, "One is enough.") end
  state.planter = ob.name
  tell(ob, "You push a withy into the mud, to mark the way.")
end)
