-- If the world had an older copy of this plugin, its `eat` would ignore the field `effect`.
needs_edition(2, {"/std/plugins/healing"})

set_name("honeycomb", {"comb", "honey"})
set_short("a honeycomb")
set_fields{type = "food", heals = 6, value = 6, effect = {name = "sweetness", seconds = 120, modifiers = {strength = 2}}}

-- It promises strength only while some plugin is there to give it.
function long()
  return "Very exact, and very sticky. The chandler wants one, though you could #{link eat honeycomb}eat#{/link} it."
    .. (has_handler("effect_apply") and " They say that it makes you strong." or "")
end
