-- A dialog in the style of OdinMS: each answer is another call of action(), and `status` says how far it has got.
local odin = inherit("/std/lib/odin")
inherit("/town/lib/townsfolk")
set_name("ferryman", {"man", "boatman"})
set_short("the ferryman")
set_long("He has spent his life facing the way he came. #{link talk ferryman}Talk#{/link} to him to cross the mere.")

local FARE = 2
local LANDING = 104000000 -- Scripts of this style know a room by its field `number`.

-- `inherit` gave us the functions that we replace, so they can still be called.
function on_talk(player)
  passenger = player
  odin.on_talk(player)
end

add_action({"board", "enter", "cross"}, nil, on_talk)

function start()
  status = 0
  -- #mPATH# is the title of that room.
  cm.sendSimple("Well?#L0#Take me to #m/isle/landing##l#L1#What is out there?#l#L2#Nothing#l")
end

function action(mode, type, selection)
  if mode ~= 1 then return cm.dispose() end -- no, or broken off
  status = status + 1
  if status == 1 and selection == 0 then
    cm.sendYesNo("It is " .. FARE .. " gold there, and nothing back. Coming?")
  elseif status == 1 and selection == 1 then
    cm.sendOk("A lighthouse, and the keeper. He drowned forty years ago, but he is no trouble.")
    cm.dispose()
  elseif status == 2 then
    if passenger.job == "pilot" then self.say("No charge to the trade.")
    elseif not self.exchange(-FARE) then self.say("No money? Then you can bail.") end
    self.say("He rows you out across the mere.")
    move(passenger, path_by_number("room", LANDING)) -- or cm.warp(LANDING)
    cm.dispose()
  else
    cm.dispose()
  end
end
