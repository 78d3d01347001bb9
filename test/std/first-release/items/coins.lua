-- Loose gold. The pile is used up in the same step that pays for it, so it pays once, even across a crash.
set_name("coins", {"gold", "coin", "money"})
set_short("some gold coins")

function on_moved()
  local holder = environment()
  if holder and holder.kind == "player" then dialog(holder).exchange(this():get("gold") or 0, this(), -1) end
end
