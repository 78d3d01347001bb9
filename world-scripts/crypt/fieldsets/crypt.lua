-- Each party gets its own copies of these rooms, laid out afresh by the files in ~/scenario.
fieldset{
  rooms = {"~/stairs", "~/ossuary", "~/cistern", "~/belfry"},
  exit = "/town/chapel",
  time_limit = 300,
  max_players = 4,
  max_instances = 50,
  scenario = "~/scenario",
}

function on_enter(player)
  tell(player, "Above you, the sexton turns his hourglass. Find the #ewinch handle#n and raise the portcullis.")
end

function on_timed_out()
  instance():broadcast("Cold water closes over your boots, your belt, your ears. Somebody hauls you out by the collar.")
end

-- The rooms are ready, and the party is about to come in. `print` writes to the owner's log.
function on_start() print("a party of " .. #instance():players() .. " is after the " .. scenario("rope") .. " rope") end

function on_leave(player)
  -- Otherwise the next run would need no search.
  if dialog(player).exchange(0, "~/items/handle", -1) then tell(player, "The sexton takes back his handle.") end
  if instance():get("rung") then tell(player, "The sexton nods. It will want ringing again tomorrow.") end
end
