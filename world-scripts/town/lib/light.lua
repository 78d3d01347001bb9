-- A library returns a table, and runs in the VM of whoever requires it.
local light = {}

-- Whether the player carries a lit lantern, even in a basket.
function light.carried_by(holder)
  for _, item in ipairs(holder:contents()) do
    if item:get("lit") or light.carried_by(item) then return true end
  end
  return false
end

return light
