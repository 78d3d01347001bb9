-- `heal`: buys a spell from an NPC whose field `services` gives prices by spell.
local rules = require("../area_rules")
local lazy = require("../lazy")
local effects = lazy("/std/lib/effects")
local book = lazy("/std/lib/magic/book")
local working = lazy("/std/lib/magic/working")
local healers = {}

function healers.here()
  for _, ob in ipairs(environment():contents()) do
    local prices = ob.kind == "npc" and rules.is_real(ob) and not rules.is_abroad(ob) and rules.field(ob, "services")
    if type(prices) == "table" then return ob, prices end
  end
end

function healers.heal(player, rest)
  local healer, listed = healers.here()
  if not healer then return decline(phrase("heal-nobody")) end
  local area, spells, prices = rules.area(healer), {}, {}
  for name, price in pairs(listed) do
    local spell = book.get_for(area, name)
    if spell and not prices[spell] and math.tointeger(price) then
      spells[#spells + 1], prices[spell] = spell, math.max(0, math.tointeger(price))
    end
  end
  table.sort(spells, function(a, b) return prices[a] < prices[b] or prices[a] == prices[b] and a.name < b.name end)
  local about, spell = {who = rules.Title(healer)}, rest ~= "" and book.pick(rest, spells)
  if not spell then
    local lines = {phrase("heal-heading", about)}
    for _, each in ipairs(spells) do
      local link = ("#{link heal %s}%s#{/link}"):format(each.name, effects.title(each.name))
      lines[#lines + 1] = "  " .. phrase("heal-line", {spell = link, price = prices[each]})
    end
    return tell(player, table.concat(lines, "\n"))
  end
  about.spell, about.price, about.skill = effects.title(spell.name), prices[spell], false
  if working.is_needless(spell, player, area) then return tell(player, phrase("heal-needless", about)) end
  local level = math.max(1, rules.number(healer, "level"))
  if not self.exchange(-about.price) then return tell(player, phrase("buy-too-dear", about)) end
  tell(player, phrase("cast-seen-at-you", about))
  about.target = player.name
  say(player, phrase("cast-seen-at", about))
  working.work(spell, player, level, area)
end

return healers
