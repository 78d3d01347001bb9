-- A room that keeps some out, as its fields say: inherit("/std/lib/restricted"). Staff pass with `goto`.
local phrase = phrase -- in case the script that uses this has a global of that name

local function field(key) return this():get(key) end

local function is_full()
  local count = 0
  for _, ob in ipairs(contents()) do
    if ob.kind == "player" then count = count + 1 end
  end
  return count >= field("most_players")
end

function can_enter(ob)
  if ob.kind ~= "player" then return not (field("no_creatures") or field("staff_only")) or ob:get("master") ~= nil end
  local level = tonumber(ob.level) or 1
  if field("staff_only") then return false, phrase("restricted-staff") end
  if level < (field("min_level") or level) then return false, phrase("restricted-too-low", {level = field("min_level")}) end
  if level > (field("max_level") or level) then return false, phrase("restricted-too-high", {level = field("max_level")}) end
  if field("only_class") and ob.class ~= field("only_class") then
    return false, phrase("restricted-class", {class = phrase("class-name", {class = field("only_class")})})
  end
  if field("most_players") and is_full() then return false, phrase("restricted-full") end
  return true
end
