-- A sale made by hand, and a quest to gather things.
inherit("/town/lib/townsfolk")
set_name("chandler", {"woman", "management"})
set_short("the chandler")
set_long("Wax has made her fingertips as smooth as pebbles. She looks ready to #{link talk chandler}talk#{/link} business.")

local rushlights = require("/std/lib/quests").define{
  id = "rushlights", title = "Rushlights",
  text = "The chandler needs supplies from the fen, which lies east of the quay.",
  goals = {
    {"Cut rushes in the reed beds", bring = "/fen/items/rushes", count = 3},
    {"Gather a honeycomb in the bee garden", bring = "/fen/items/honeycomb"},
  },
  gold = 30, xp = 60,
}

local function sell_lantern()
  if not self.canHold("~/items/lantern") then return self.say("Your hands are full.") end
  if not self.askYesNo("That is 30 gold. Agreed?") then return self.say("Another time, then.") end
  -- All or nothing: the gold goes and the lantern comes in one step.
  local sold, why = self.exchange(-30, "~/items/lantern", 1)
  self.say(sold and "Mind the oil." or why == "full" and "Your hands are full." or "You are short.")
end

local function offer_work(player)
  local status = rushlights:status(player)
  if status == "done" then return self.say("Not for now. Half the town is reading by your rushes.") end
  if status ~= "new" then return self.say("Three bundles of rushes and a honeycomb. It is all in your #{link journal}journal#{/link}.") end
  if self.askYesNo("The poor burn rushes and the rich burn beeswax, and I am out of both. Will you fetch some?") then
    rushlights:start(player)
    self.say("South to the quay, then east through the gate. Keep out of the alders and nothing will bite you.")
  else
    self.say("Then we shall all have an early night.")
  end
end

function on_talk(player)
  if rushlights:finish(player) then return self.say("Good long ones, and hardly a bee in the comb. Thank you, #h #.") end
  -- A global that is set in a conversation belongs to that conversation alone.
  pick = self.askMenu("What will it be, #h #?#L1#A lantern#l#L2#Have you any work?#l#L3#Nothing#l")
  if pick == 1 then sell_lantern()
  elseif pick == 2 then offer_work(player)
  else self.say("Another time, then.") end
end

-- For those who take this for an ordinary shop.
add_action({"list", "buy"}, nil, on_talk)
add_action({"sell", "value"}, nil, function(ob) tell(ob, "The chandler only sells. The store, south of the high street, buys.") end)
