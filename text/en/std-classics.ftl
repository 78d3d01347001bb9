## Rooms that keep some out

restricted-staff = That way is closed to players.
# $level: the level
restricted-too-low = You must be level { $level } to go in there.
# $level: the level
restricted-too-high = Nobody above level { $level } may go in there.
# $class: the class
restricted-class = Only a { $class } may go in there.
restricted-full = There is no room for you in there just now.

## Pets and guards

pet-heading = Pets for sale:
# $number: its place in the list
# $price: the price in gold
# $pet: the pet
# $level: the level
pet-line = { $number }. { $price } gold  { $pet } (level { $level })
pet-unknown = There is no such pet here. Type { LINK("list") } to see them.
# $pet: the pet
pet-already = You already have { $pet }.
# $level: the level
pet-too-strong = That one obeys nobody below level { $level }.
# $pet: the pet
pet-bought = { $pet } is yours, and will follow you and fight at your side.
# $pet: the pet
# $player: the player's name
pet-follows = { $pet } follows { $player }.
words-command-dismiss = dismiss
usage-dismiss = dismiss
help-dismiss = Sends your pet away for good.
dismiss-none = You have no pet.
# $pet: the pet
dismiss-done = { $pet } goes its own way.
# $creature: the creature
# $other: the other one
creature-strikes = { $creature } strikes { $other }.

## Gestures and the kit

# $thing: the food or drink
serving-of = some of { $thing }
class-question = Choose your class.
# $hp: the health left
# $maxhp: full health
# $mp: the mana left
prompt-vitals = <{ $hp }/{ $maxhp }hp { $mp }m>
gesture-at-whom = That needs someone to do it to.
words-command-outfit = outfit
usage-outfit = outfit
help-outfit = Replaces what you have lost of a new player's kit.
# $things: the things, with commas between
outfit-done = You are fitted out with { $things }.
outfit-needless = You lack nothing that the kit has.
# $level: the level
outfit-too-old = Past level { $level } you must find your own.
outfit-too-soon = You were fitted out only lately. Ask again in a few minutes.

## Commands from other MUDs

words-command-read = read
usage-read = read THING
help-read = Looks at a sign, or anything else.
words-command-gossip = gossip
usage-gossip = gossip TEXT
help-gossip = Speaks on the chat channel.
words-command-shout = shout
usage-shout = shout TEXT
help-shout = Speaks on the chat channel.
words-command-ooc = ooc
usage-ooc = ooc TEXT
help-ooc = Speaks on the chat channel.
words-command-idea = idea
usage-idea = idea TEXT
help-idea = Sends a suggestion to the staff.
words-command-murder = murder
usage-murder = murder CREATURE
help-murder = Starts a fight.
words-command-commands = commands
usage-commands = commands
help-commands = Lists the commands.
words-command-worth = worth
usage-worth = worth
help-worth = Shows your score, with your gold and experience.
words-command-save = save
usage-save = save
help-save = Is never needed: everything is saved as you play.
save-needless = Saved. Everything is saved as you play.
words-command-count = count
usage-count = count
help-count = Lists who is playing.
words-command-whois = whois
usage-whois = whois
help-whois = Lists who is playing, with their titles.
words-command-visible = visible
usage-visible = visible
help-visible = Ends a spell of invisibility on you.
visible-done = No spell hides you.
words-command-autoloot = autoloot
usage-autoloot = autoloot
help-autoloot = Turns on or off the looting of what you kill.
words-command-autosac = autosac
usage-autosac = autosac
help-autosac = Turns on or off the sacrifice of the empty corpses that you leave.
# $setting: the command, such as `autoloot`
auto-on = You turn { $setting } on.
# $setting: the command, such as `autoloot`
auto-off = You turn { $setting } off.
# $verb: the other command
same-as = The same as { $verb }.
words-topic-prompt = prompt, colour, color, scroll
topic-prompt = Your prompt, colour and paging are set with { LINK("display") }.
words-command-report = report
usage-report = report
help-report = Says aloud how much health and mana you have.
# $hp: the health left
# $maxhp: full health
# $mp: the mana left
report-vitals = I have { $hp } of { $maxhp } health, and { $mp } mana.
words-command-where = where
usage-where = where [PLAYER]
help-where = Lists the players in this area.
where-heading = Players in this area:
# $player: the player's name
# $room: the room's title
where-line = { $player }: { $room }
words-command-scan = scan
usage-scan = scan
help-scan = Shows who is in the rooms around you.
# $direction: the direction
# $names: who is there, with commas between
scan-line = { $direction }: { $names }
scan-nobody = You see nobody nearby.
words-command-compare = compare
usage-compare = compare THING [with THING]
help-compare = Weighs a weapon or armor against another, or against what you use now.
compare-unlike = You have nothing like it to compare it with.
# $verdict: better, worse or same
# $thing: the thing, such as `a wand`
# $other: the other one
compare-done =
    { $verdict ->
        [better] { $thing } looks better than { $other }.
        [worse] { $thing } looks worse than { $other }.
       *[same] { $thing } looks as good as { $other }.
    }
where-nobody = No player of that name is in this area. To see who is next door: { LINK("scan") }
# $attributes: each attribute with its bonus, with commas between
score-attributes = Attributes  { $attributes }
words-command-autogold = autogold
usage-autogold = autogold
help-autogold = Turns on or off the taking of gold from what you kill.
# $thing: the fountain
drink-from = You drink from { $thing }.
# $thing: the vessel
drink-empty = { $thing } is empty.
# $count: the servings left
vessel-level =
    { $count ->
        [0] It is empty.
        [one] It has one drink left in it.
       *[other] It has { $count } drinks left in it.
    }
words-command-fill = fill
usage-fill = fill THING
help-fill = Fills a bottle or the like at a fountain.
# $thing: the thing, such as `a wand`
fill-cannot = You cannot fill { $thing }.
fill-no-fountain = There is no fountain here.
# $thing: the vessel
# $fountain: the fountain
fill-done = You fill { $thing } from { $fountain }.
words-command-pour = pour
usage-pour = pour THING
help-pour = Empties a bottle or the like.
# $thing: the thing, such as `a wand`
pour-cannot = You cannot pour { $thing }.
# $thing: the vessel
pour-done = You empty { $thing }.
words-command-pick = pick
usage-pick = pick DIRECTION | THING
help-pick = Unlocks a door or a container without its key. A rogue can from level 7, and anyone from 25. Some locks never yield.
# $level: the level
pick-too-soon = You learn to pick locks at level { $level }.
pick-failed = You find no lock there that you can pick.
pick-done = The lock gives.
imported-help-differs = This page came from another game, and the rules here differ: see { LINK("help habits") }.
words-topic-habits = habits
topic-habits =
    If you have played Diku, Merc or ROM, these things are different here.
    Character: there are no races, skill groups, weapon skills or clans. Spells and skills come with levels, so there is nothing to gain: { LINK("spells") } lists yours. To have a character deleted, ask the staff.
    Fights: there is no disarm, rescue, envenom or surrender. Use { LINK("assist") }, { LINK("flee") } and { LINK("wimpy") }. A pet takes no orders, and fights by itself. Players fight only in a duel.
    Death: you keep your things and your experience. A tenth of your gold stays with your corpse.
    Money: there is one coin, gold, and no rent or auction channel. Use trade and split.
    Talk: the channels are chat, newbie and gtell. For quiet, type chat off, or ignore someone. For news and notes, type { LINK("board") }.
    Settings: exits are always shown, and rooms in full. There are autoloot, autogold, autosac and { LINK("display") }.

## More magic

# $who: the player, creature or thing
spell-no-effect = { $who } is not affected.
# $thing: the thing, such as `a wand`
spell-creates = { $thing } appears.
# $aura: good, evil, neutral, invis, magic or poison
# $who: the player, creature or thing
spell-aura =
    { $aura ->
        [good] { $who } has an aura of good.
        [evil] { $who } has an aura of evil.
        [invis] { $who } is invisible to others, but not to you.
        [magic] { $who } glows with magic.
        [poison] { $who } smells of poison.
       *[neutral] { $who } is neither good nor evil.
    }
words-loaf = loaf, bread
loaf-short = a small loaf
words-command-backstab = backstab
usage-backstab = backstab [CREATURE]
help-backstab = A rogue's heavy blow, best used to open a fight.
words-command-dirt = dirt
usage-dirt = dirt [CREATURE]
help-dirt = Kicks dirt in a foe's eyes, so that it misses more.
words-command-berserk = berserk
usage-berserk = berserk
help-berserk = A warrior's rage: harder blows, and less armor.
# $thing: the thing, such as `a wand`
spell-fills = { $thing } is full again.
words-glimmer = light, ball
glimmer-short = a ball of light
words-spring = spring
spring-short = a clear spring
words-command-steal = steal
usage-steal = steal CREATURE
help-steal = Snatches a quarter of a creature's gold, and starts a fight.
words-command-peek = peek
usage-peek = peek CREATURE
help-peek = Shows a rogue what someone carries.
words-command-lore = lore
usage-lore = lore THING
help-lore = Recalls what a thing does.
# $who: the player or creature
# $things: the things, with commas between
peek-done = { $who } carries { $things }.
# $who: the player or creature
peek-nothing = { $who } carries nothing.
words-command-hide = hide
usage-hide = hide
help-hide = Keeps a rogue from creatures' notice for half a minute, or until they strike.
words-command-sneak = sneak
usage-sneak = sneak
help-sneak = Lets a rogue pass creatures unnoticed for half a minute, or until they strike.
