-- Pages of help that are about more than one command.
add_help({"combat", "fighting", "death"}, [[
Size a creature up with #econsider#n, and start a fight with #ekill#n. Blows are then traded by themselves, so you are free to #eeat#n, #edrink#n or #eflee#n. Walking away costs you a parting blow.
Everyone who fought a creature shares its experience. Afterwards, #eloot#n the corpse and #erest#n.
If you die you wake where the game starts, with all your things. A tenth of your gold stays with your corpse for five minutes.]])

add_help({"levels", "experience", "xp"}, [[
Fights, quests and work bring experience, and enough of it brings a level: more health, and harder blows. #escore#n shows how far you have to go.
Your #eclass#n gives you a head start in one of your #eskills#n, and all of them improve with use.]])

add_help({"shops", "shopping"}, [[
Where there is a shopkeeper, #elist#n shows the wares and #ebuy#n takes a name or a number from the list. Ask the #evalue#n of a thing before you #esell#n it.]])

add_help("channels", [[
#echat#n and #enewbie#n reach everyone in the game: #enewbie How do I heal?#n The name alone shows what was said lately, and #echat off#n silences it. #eignore#n silences one person.]])

add_help({"building", "builders", "tutorial"}, [[
Builders add rooms, things and people to the game from inside it. A wizard can make you one; on a server of your own, type the #eclaim#n line that it printed.
Then #ehome#n takes you to an area of your own. There, #edescribe Some text.#n describes the room, #edig north A garden#n makes another, and #eedit here#n opens its Lua. #eerrors#n says what went wrong, and #ehelp sdk#n lists what scripts can call. The server's docs/tutorial.md goes through it step by step.]])
