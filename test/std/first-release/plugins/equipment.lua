-- Wearing and wielding. What is worn stays in the inventory.
local rules = require("../lib/rules")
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
  tell(player, "You stop using " .. rules.title(item) .. ".")
end

local function put_on(player, item, slot)
  local old, level, verb = gear.worn(player)[slot], rules.number(item, "level"), VERBS[slot] or "wear"
  if old == item then return tell(player, "You are already using " .. rules.title(item) .. ".") end
  if level > stats.get(player, "level") then
    return tell(player, "You must be level " .. level .. " to use " .. rules.title(item) .. ".")
  end
  if old then take_off(player, old) end
  gear.put(player, slot, item)
  tell(player, "You " .. verb .. " " .. rules.title(item) .. ".")
  say(player, player.name .. " " .. verb .. "s " .. rules.title(item) .. ".")
end

command("wear", {aliases = {"wield", "hold", "equip"}, usage = "wear THING | wear all",
                 help = "Puts on armor, or takes up a weapon. wield and hold do the same."}, function(player, rest)
  local items, used = rules.carried(player, rest), false
  if #items == 0 then return decline(rest == "" and "Wear or wield what?" or "You are not carrying that.") end
  for _, item in ipairs(items) do
    local slot = slot_for(item)
    -- `wear all` fills only the empty slots.
    if slot and (#items == 1 or not gear.worn(player)[slot]) then
      put_on(player, item, slot)
      used = true
    end
  end
  if used then return end
  return decline(#items == 1 and "You cannot wear or wield " .. rules.title(items[1]) .. "." or "You have nothing more to put on.")
end)

command("remove", {aliases = {"unwield", "unequip"}, usage = "remove THING | remove all",
                   help = "Stops wearing or wielding something."}, function(player, rest)
  local used = false
  for _, item in ipairs(gear.choose(player, rest, true)) do
    if gear.slot_of(player, item) then
      take_off(player, item)
      used = true
    end
  end
  if not used then return decline(rest == "" and "Remove what?" or "You are not using that.") end
end)

command("equipment", {aliases = {"eq"}, help = "Lists what you wear and wield."}, function(player)
  local worn, lines = gear.worn(player), {"You are using:"}
  for _, slot in ipairs(gear.SLOTS) do
    if worn[slot] then lines[#lines + 1] = ("  %-7s %s#n#k"):format(slot, rules.title(worn[slot])) end
  end
  tell(player, #lines > 1 and table.concat(lines, "\n") or "You are using nothing.")
end)

on("unequip", function(player, item)
  local slot = gear.slot_of(player, item)
  if slot then gear.put(player, slot, nil) end
end)
