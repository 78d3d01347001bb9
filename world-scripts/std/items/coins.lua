-- Loose gold. Only one player can pick a thing up, so only one is paid.
set_name("coins", {"gold", "coin", "money"})
set_short("some gold coins")

function on_moved()
  local holder = environment()
  if state.spent or not holder or holder.kind ~= "player" then return end
  state.spent = true
  if dialog(holder).exchange(this():get("gold") or 0) then destroy(this()) else state.spent = nil end
end
