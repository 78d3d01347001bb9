-- Turns on the chance to miss, with a gentler rule than the standard one: only what is slippery can be missed.
inherit("/std/lib/features/missing")

function hit_chance(edge, attacker, target)
  return target:get("evasion") and 75 + 2 * edge or 100
end
