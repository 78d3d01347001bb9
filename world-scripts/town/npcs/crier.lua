-- Teaches the first commands, by way of a small quest.
inherit("/town/lib/townsfolk")
set_name("crier", {"town crier", "man"})
set_short("the town crier")
set_long("He has a bell, a red coat and nobody to shout at. You could #etalk#n to him.")
add_item("coat", {"bell"}, "The coat was cut for a bigger crier. The bell was cast for a bigger town.")

local quests = require("/std/lib/quests")

local errand = quests.define{
  id = "first_steps", title = "First steps",
  text = "Find your feet, and then #etalk#n to the crier in the market square.",
  goals = {
    {"Type #elook well#n in the square, and do what people do there", step = "wish"},
    {"Go #eeast#n, #eget candle#n, and come back #ewest#n", bring = "~/items/candle"},
    {"Type #eclass#n, and choose one", step = "class"},
  },
  xp = 20, items = {"~/items/stick"},
}

-- Runs when someone comes into the room, or logs in there.
function on_arrive(ob)
  if ob.kind == "player" and not ob:get("welcomed") then
    tell(ob, "The crier brightens at the sight of a stranger. Type #etalk crier#n to meet him.")
  end
end

local function welcome(player)
  -- Each page waits for this player's Enter, while the world goes on.
  self.sayNext("Oyez! Welcome to Candlemere, #h #, where the nights are long and the wax is cheap. (Press Enter.)")
  self.sayNext("Type a direction such as #eeast#n to walk, #elook#n to see where you are, and #elook well#n to see \z
    a thing up close. #ehelp#n lists the commands, and #ehint#n says what to try next.")
  -- `expect` and `set` make this a reward that is paid once, even across a crash.
  if self.exchange{gold = 50, expect = {welcomed = false}, set = {welcomed = true}} then
    self.say("That is from the town. Spend some at the chandlery: you will want a light.")
  end
end

function on_talk(player)
  if not player:get("welcomed") then welcome(player) end
  if errand:start(player) then
    if player.class then quests.advance(player, "first_steps", "class") end
  elseif errand:finish(player) then
    self.say("Practically a local! That stick is for whatever disagrees: #ewield stick#n, and see your #escore#n.")
    self.say("Oyez, work to be had! The chandler wants gathering done, the innkeeper has rats, and the guild's \z
      librarian has a mystery. #eTalk#n to any of them. Type #emap#n to find the way.")
  elseif errand:status(player) == "active" then
    self.say("Not done yet, #h #. " .. require("../lib/journal").next_goal(player, "first_steps"))
  else
    self.say("Oyez! Nothing has happened! If you are at a loose end, #h #, type #ehint#n.")
  end
end
