-- Commands that players of Diku, Merc and ROM type by habit.
needs_edition(2, {"/std/lib/creature", "/std/plugins/healing"})
inherit("diku/synonyms")
inherit("diku/information")
inherit("diku/looting")
inherit("diku/vessels")
inherit("diku/locks")

command("save", {minor = true}, function(player) tell(player, phrase("save-needless")) end)

command("visible", {minor = true, pattern = ""}, function(player)
  fire("effect_remove", player, nil, nil, {stat = "invisible"})
  tell(player, phrase("visible-done"))
end)
