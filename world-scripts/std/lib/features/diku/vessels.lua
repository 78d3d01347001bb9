-- `fill` and `pour`, for drinks that have the field `holds`.
local rules = require("../../area_rules")

local function is_vessel(item) return item.kind == "item" and rules.counts(item) and rules.field(item, "holds") end

local function fountain_here()
  for _, ob in ipairs(environment():contents()) do
    if ob.kind == "item" and rules.is_real(ob) and rules.field(ob, "type") == "fountain" then return ob end
  end
end

command("fill", {minor = true}, function(player, rest)
  local read, item = parse("CARRIED [from|at|in TEXT]", rest, player)
  -- The fountain may follow with no word between, as in `fill skin fountain`.
  if not read and rest:find("%s") then read, item = parse("CARRIED", (rest:gsub("%s+%S+$", "")), player) end
  if not read then return decline(item) end
  local about, fountain = {thing = rules.title(item)}, fountain_here()
  if not is_vessel(item) then return decline(phrase("fill-cannot", about)) end
  if not fountain then return decline(phrase("fill-no-fountain")) end
  item:set("servings", item:get("holds"))
  about.fountain = rules.title(fountain)
  tell(player, phrase("fill-done", about))
end)

command("pour", {minor = true}, function(player, rest)
  local read, item = parse("CARRIED", (rest:lower():gsub("^out +", ""):gsub(" +out$", "")), player)
  if not read then return decline(item) end
  if not is_vessel(item) then return decline(phrase("pour-cannot", {thing = rules.title(item)})) end
  item:set("servings", 0)
  tell(player, phrase("pour-done", {thing = rules.title(item)}))
end)

on("looked_at", function(player, item)
  if is_vessel(item) then tell(player, phrase("vessel-level", {count = rules.number(item, "servings")})) end
end)
