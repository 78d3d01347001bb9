-- `dismiss`, which parts a player from their pet wherever it is.
local rules = require("../rules")

command("dismiss", function(player)
  local pet = player:get("pet")
  if not pet or not pet:exists() then return decline(phrase("dismiss-none")) end
  tell(player, phrase("dismiss-done", {pet = rules.Title(pet)}))
  destroy(pet)
  player:set("pet", nil)
end)
