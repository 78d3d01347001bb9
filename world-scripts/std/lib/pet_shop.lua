-- A room that sells pets: inherit("/std/lib/pet_shop"), then sells_pet(path, price).
local rules = require("area_rules")
local phrase = phrase -- in case the script that uses this has a global of that name

local offered = {}

function sells_pet(path, price)
  if price and not (math.tointeger(price) and price >= 0) then error("sells_pet: the price should be a whole number", 2) end
  table.insert(offered, {path = full_path(path), price = price})
end

local function pets()
  local all = {}
  for _, offer in ipairs(offered) do
    local pet = blueprint(offer.path) or error("sells_pet: there is no creature at " .. offer.path, 0)
    local level = pet.fields.level or 1
    all[#all + 1] = {path = offer.path, short = pet.short, keywords = pet.keywords, level = level,
                     price = offer.price or 10 * level * level}
  end
  return all
end

add_action("list", nil, function(player)
  local lines = {phrase("pet-heading")}
  for n, pet in ipairs(pets()) do
    lines[n + 1] = phrase("pet-line", {number = ("%3d"):format(n), price = ("%5d"):format(pet.price), pet = pet.short, level = pet.level})
  end
  tell(player, table.concat(lines, "\n"))
end)

add_menu("list", function() return phrase("shop-menu") end)

add_action("buy", nil, function(player, rest)
  local all, names = pets(), {}
  for n, pet in ipairs(all) do names[n] = {short = pet.short, keywords = pet.keywords} end
  local function named(words) return words and all[words:match("^%d+$") and tonumber(words) or match_list(words, names) or 0] end
  -- Players of ROM type a name for the pet after its kind.
  local chosen = named(rest:match("%S.*")) or named(rest:match("^(%S+)%s+%S+$"))
  if not chosen or not rules.counts(this()) then return tell(player, phrase("pet-unknown")) end
  local old = player:get("pet")
  if old and old:exists() then return tell(player, phrase("pet-already", {pet = rules.title(old)})) end
  if chosen.level > (player:get("level") or 1) then return tell(player, phrase("pet-too-strong", {level = chosen.level})) end
  if chosen.price > (player:get("gold") or 0) then return tell(player, phrase("buy-too-dear", {price = chosen.price})) end
  -- The pet is made first, so that the player never pays for nothing.
  local pet = clone(chosen.path)
  call(pet, "adopt", player)
  if not self.exchange{gold = -chosen.price, expect = {pet = old or false}, set = {pet = pet}} then
    destroy(pet)
    return tell(player, phrase("buy-refused"))
  end
  tell(player, phrase("pet-bought", {pet = rules.Title(pet)}))
end)
