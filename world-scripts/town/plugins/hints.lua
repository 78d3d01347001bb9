-- A plugin's commands work everywhere, and `help` lists them.
local quests = require("/std/lib/quests")

local WORK = {
  {id = "rushlights", giver = "the chandler, east of the square",
   active = "The fen lies south, south and east of the square. From its crossways, rushes are south and bees north."},
  {id = "rats", giver = "the innkeeper, west and north of the square",
   active = "In the inn: #{link unlock trapdoor}unlock trapdoor#{/link}, #{link open trapdoor}open trapdoor#{/link}, #{link down}down#{/link}, #{link kill rat}kill rat#{/link}. Between fights, #{link rest}rest#{/link}."},
  {id = "beacon", giver = "the librarian, in the guild at the west end of the high street",
   active = "The ferry leaves from the quay. Take a lantern. Names are best looked for in the churchyard."},
}

local function first_steps(player)
  local status = quests.status(player, "first_steps")
  if status == "new" or status == "ready" then return "In the market square, type #{link talk crier}talk crier#{/link}. #{link recall}recall#{/link} takes you there." end
  return require("../lib/journal").next_goal(player, "first_steps")
end

local function work(player)
  local hints = {}
  for _, quest in ipairs(WORK) do
    local by_status = {
      new = "Ask for work from " .. quest.giver .. ".",
      active = quest.active,
      ready = "Claim your reward from " .. quest.giver .. ".",
    }
    hints[#hints + 1] = by_status[quests.status(player, quest.id)]
  end
  if #hints > 0 then return table.concat(hints, "\n") end
end

local function in_crypt()
  if not environment().path:find("^/crypt/") then return end
  return "Above, look in every room for the handle, and then #{link turn winch}turn winch#{/link}. Below, #eread#n before you #epull#n."
end

command("hint", {aliases = {"hints"}, help = "Suggests what to do next."}, function(player)
  tell(player, in_crypt() or first_steps(player) or work(player)
    or "The town's work is done. The sexton's crypt is never the same twice, and the guild master has jobs to give.")
end)

add_menu("hint", function(player, thing) return thing == player and "What next?" end)

command("map", {help = "Shows the streets of Candlemere."}, function(player)
  tell(player, [[
                      Chapel - Churchyard
Library    Inn          |
   |        |           |
 Guild - High street - Square - Chandlery
   |        |           |
 Yard     Store    Water lane - Builders' Row
                        |
                      Quay - Fen gate - the fen
                        :
                   Beacon Isle

To go a long way at once, give #erun#n a route: from the square, #erun 2s1e#n reaches the fen gate. #e!#n repeats a command.]])
end)

add_help({"start", "candlemere", "beginning", "move", "moving", "directions"}, [[
Walk by typing a direction: #{link north}north#{/link}, or just #{link n}n#{/link}. #{link look}look#{/link} shows the room again, and #{link look well}look well#{/link} one thing in it. A word in bold is one that you can type.
#etalk#n to people, #eget#n things, and see what you have with #{link inventory}inventory#{/link}. Your #{link journal}journal#{/link} lists your quests.
When lost, try #{link hint}hint#{/link} or #{link map}map#{/link}; #{link recall}recall#{/link} takes you back to the square. Everything is saved as you go, so #equit#n when you like.]])
