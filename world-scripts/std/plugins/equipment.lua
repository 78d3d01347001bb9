-- Wearing and wielding. What is worn stays in the inventory.
-- Edition 2
local rules = require("../lib/area_rules")
local stats = require("../lib/stats")
local gear = require("../lib/gear")

local VERBS = {weapon = "wield", held = "hold"}

local function slot_for(item)
  local wanted = item:get("slot")
  for _, slot in ipairs(gear.SLOTS) do
    if slot == wanted then return slot end
  end
end

local function take_off(player, item)
  gear.put(player, gear.slot_of(player, item), nil)
  tell(player, phrase("remove-done", {thing = rules.title(item)}))
end

local function put_on(player, item, slot)
  local old, level, verb = gear.worn(player)[slot], rules.number(item, "level"), VERBS[slot] or "wear"
  local about = {player = player.name, thing = rules.title(item), level = level}
  if old == item then return tell(player, phrase("wear-already", about)) end
  if level > stats.get(player, "level") then return tell(player, phrase("wear-level", about)) end
  if old then take_off(player, old) end
  gear.put(player, slot, item)
  tell(player, phrase(verb .. "-done", about))
  say(player, phrase(verb .. "-seen", about))
  fire("item_equipped", player, item, item)
end

command("wear", {aliases = {"wield", "hold", "equip"}, pattern = "CARRIED..."}, function(player, items)
  local used = false
  for _, item in ipairs(items) do
    local slot = slot_for(item)
    -- `wear all` fills only the empty slots.
    if slot and (#items == 1 or not gear.worn(player)[slot]) then
      put_on(player, item, slot)
      used = true
    end
  end
  if used then return end
  return decline(phrase(#items == 1 and "wear-cannot" or "wear-nothing-more", {thing = rules.title(items[1])}))
end, slot_for)

command("remove", {aliases = {"unwield", "unequip"}, pattern = "WORN..."}, function(player, items)
  local used = false
  for _, item in ipairs(items) do
    if gear.slot_of(player, item) then
      take_off(player, item)
      used = true
    end
  end
  if not used then return decline(phrase("remove-not-found")) end
end, function(item) return gear.slot_of(this(), item) end)

command("equipment", {aliases = {"eq"}, pattern = ""}, function(player)
  local worn, lines = gear.worn(player), {phrase("equipment-heading")}
  for _, slot in ipairs(gear.SLOTS) do
    if worn[slot] then
      local name = phrase("equipment-slot", {slot = slot})
      lines[#lines + 1] = "  " .. name .. (" "):rep(7 - utf8.len(name)) .. " " .. rules.title(worn[slot]) .. "#n#k"
    end
  end
  tell(player, #lines > 1 and table.concat(lines, "\n") or phrase("equipment-empty"))
end)

-- The verb with which the player could put this on, or "remove".
local function verb_for(player, item)
  if item.kind ~= "item" or item:environment() ~= player then return end
  local slot = slot_for(item)
  return gear.slot_of(player, item) and "remove" or slot and (VERBS[slot] or "wear")
end

for _, verb in ipairs{"wield", "hold", "wear", "remove"} do
  add_menu(verb, function(player, thing) return verb_for(player, thing) == verb and phrase(verb .. "-menu") end)
end

on("unequip", function(player, item)
  local slot = gear.slot_of(player, item)
  if slot then gear.put(player, slot, nil) end
end)
