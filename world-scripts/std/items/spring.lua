-- What the spell `create spring` makes.
local names = phrase_words("words-spring")
set_name(table.remove(names, 1), names)
set_short(phrase("spring-short"))
set_fields{type = "fountain", fixed = true}

function on_create() after(600, "dry_up") end
function dry_up() destroy(this()) end

add_action("drink", "spring", function(player)
  local stats = require("../lib/stats")
  local is_fresh = require("../lib/effects").cooldown(player, "create spring", 60)
  local about = {thing = phrase("serving-of", {thing = this().short}), health = is_fresh and stats.heal(player, 5) or 0}
  tell(player, phrase(about.health > 0 and "drink-healed" or "drink-done", about))
end)
