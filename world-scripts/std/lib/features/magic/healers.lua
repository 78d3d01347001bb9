-- `heal`: buys a spell from an NPC whose field `services` gives prices by spell.
local rules = require("../../rules")
local effects = require("../../effects")
local book = require("../../magic/book")

local function healer_here()
  for _, ob in ipairs(environment():contents()) do
    local prices = ob.kind == "npc" and rules.counts(ob) and rules.field(ob, "services")
    if type(prices) == "table" then return ob, prices end
  end
end

command("heal", function(player, rest)
  local healer, listed = healer_here()
  if not healer then return decline(phrase("heal-nobody")) end
  local spells, prices = {}, {}
  for _, name in ipairs(rules.keys(listed)) do
    spells[#spells + 1] = book.get(name)
    prices[spells[#spells]] = math.max(0, listed[name])
  end
  table.sort(spells, function(a, b) return prices[a] < prices[b] end)
  local about, spell = {who = rules.Title(healer)}, rest ~= "" and book.pick(rest, spells)
  if not spell then
    local lines = {phrase("heal-heading", about)}
    for _, each in ipairs(spells) do
      local link = ("#{link heal %s}%s#{/link}"):format(each.name, effects.title(each.name))
      lines[#lines + 1] = "  " .. phrase("heal-line", {spell = link, price = prices[each]})
    end
    return tell(player, table.concat(lines, "\n"))
  end
  local working = require("../../magic/working")
  about.spell, about.price, about.skill = effects.title(spell.name), prices[spell], false
  if working.is_needless(spell, player) then return tell(player, phrase("heal-needless", about)) end
  local level = math.max(1, rules.number(healer, "level"))
  if not self.exchange(-about.price) then return tell(player, phrase("buy-too-dear", about)) end
  tell(player, phrase("cast-seen-at-you", about))
  about.target = player.name
  say(player, phrase("cast-seen-at", about))
  working.work(spell, player, level)
end)

add_menu("heal", function(player, thing) return thing == player and healer_here() and phrase("heal-menu") end)
