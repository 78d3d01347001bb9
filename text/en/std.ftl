## Creatures, corpses and coins

# $creature: the creature
creature-attacks = #r{ $creature } attacks you!#k
# $creature: the creature
# $player: who is attacked
creature-attacks-seen = { $creature } attacks { $player }!
# $creature: the creature
creature-harmless = { $creature } swings at you, harmlessly.
# $creature: the creature
# $damage: the points lost
# $hp: the health that is left
# $maxhp: the most health
creature-hit = You hit { $creature } for { $damage }. ({ $hp }/{ $maxhp })
# $player: the player who does it
# $creature: the creature
creature-hit-seen = { $player } hits { $creature }.
# $creature: the creature
creature-dies = #e{ $creature } dies.#n

words-corpse = corpse, body, remains
# $name: who died
corpse-short = the corpse of { $name }
corpse-short-nameless = a corpse
corpse-long = It is past caring. Type { LINK("loot", "loot") } to take what it has.
# $name: who died
corpse-decays = The corpse of { $name } crumbles away.
corpse-decays-nameless = The corpse of something crumbles away.

words-coins = coins, gold, coin, money
coins-short = some gold coins

## Players, classes and skills

# $player: who is looked at
player-long = { $player } looks back at you.
# $player: who is looked at
# $title: their job or class
player-long-titled = { $player }, { $title }, looks back at you.
# $count: the points gained
experience-gained = You gain { $count } experience.
area-no-xp = There is no more experience to be had here today.
area-no-gold = There is no more gold to be had here today.
# $thing: a magic item of an area that the player has left.
area-too-far = { $thing } has no power so far from where it was made.
# $level: their level
level-gained = #gYou are now level { $level }!#k

words-command-class = class, classes
usage-class = class [NAME]
help-class = Lists the classes, or chooses yours, for good.
# $class: the class's name, as stored
class-name =
    { $class ->
        [warrior] warrior
        [rogue] rogue
        [monk] monk
        [ranger] ranger
       *[other] { $class }
    }
# $class: the class's name, as stored
class-about =
    { $class ->
        [warrior] hits hard and lasts long
        [rogue] is seldom where the blow lands
        [monk] mends quickly
        [ranger] lives off the land
        [mage] casts spells that harm and hinder
        [cleric] casts spells that heal and ward
       *[other] { "" }
    }
words-class-warrior = warrior
words-class-rogue = rogue
words-class-monk = monk
words-class-ranger = ranger
class-list = The classes:
class-unknown = There is no such class. There are:
# $class: the class's name, as shown
class-choose = Choose with #eclass NAME#n, as in #eclass { $class }#n. The choice is for good.
# $class: the class's name, as shown
class-chosen = You are now a { $class }.
# $class: the class's name, as shown
class-current = You are a { $class }.
# $class: the class's name, as shown
class-already = You are already a { $class }.
class-menu = Choose a class

words-command-score = score, sc, stats
usage-score = score
help-score = Shows your level, health, experience and gold.
# $player: their name
# $level: their level
# $calling: their class, their job, or both
# $hp: the health that is left
# $maxhp: the most health
# $xp: their experience
# $next: the experience that the next level takes
# $damage: the dice of their blow, and any bonus
# $armor: their armor
# $gold: their gold
score-sheet =
    #e{ $player }#n, level { $level } { $calling }
      Health      { $hp }/{ $maxhp }
      Experience  { $xp } (next level at { $next })
      Damage      { $damage }
      Armor       { $armor }
      Gold        { $gold }
# $class: the class's name, as shown
# $job: their job
score-class-and-job = { $class } and { $job }
score-no-class = adventurer
score-menu = Score

words-command-skills = skills
usage-skills = skills
help-skills = Lists your skills. They improve with use.
# $skill: the skill's name, as stored
skill-name =
    { $skill ->
        [fighting] fighting
        [dodging] dodging
        [healing] healing
        [gathering] gathering
       *[other] { $skill }
    }
# $skill: the skill's name, as stored
skill-about =
    { $skill ->
        [fighting] more damage
        [dodging] more armor
        [healing] faster mending
        [gathering] faster work
       *[other] { "" }
    }
skill-list = Your skills:
# $skill: the skill's name, padded to its column
# $rank: the rank, padded to its column
# $about: what the skill is good for
skill-line = { $skill } rank { $rank }  { $about }
# $skill: the skill's name, as shown
# $rank: the rank
skill-improved = #gYour { $skill } improves to rank { $rank }.#k
skill-menu = Skills

## Quests

# $title: the quest's title
quest-started = #gNew quest: { $title }.#k Type { LINK("journal", "journal") } to read it.
# $title: the quest's title
# $goal: the goal's text
# $progress: how many are done
# $count: how many are needed
quest-progress = #g{ $title }: { $goal } ({ $progress }/{ $count })#k
quest-full = You cannot carry the reward.
quest-budget = There is no gold left here for your reward. Come back tomorrow.
# $title: the quest's title
quest-done = #gQuest complete: { $title }.#k
# The two choices of cm.sendAcceptDecline.
odin-accept = Accept
odin-decline = Decline

words-command-journal = journal, quests, quest
usage-journal = journal
help-journal = Shows your quests, and how far you have got.
journal-title = Journal
# $title: the quest's title
journal-quest = #e{ $title }#n
# $title: the quest's title
journal-quest-ready = #e{ $title }#n #g(ready to hand in)#k
# $goal: the goal's text
# $progress: how many are done
# $count: how many are needed
journal-goal = - { $goal } ({ $progress }/{ $count })
# $titles: the quests' titles, between commas
journal-finished = Finished: { $titles }.
journal-empty = Your journal is empty. Talk to people to find work.

## Gathering

gathering-started = You set to work.
# $player: the player who does it
gathering-seen = { $player } sets to work.
gathering-stopped = You stop working.
gathering-already = You are still at it.
gathering-in-fight = Not in the middle of a fight!
# $tool: what must be carried
gathering-needs-tool = You need { $tool } for that.
gathering-exhausted = There is nothing left for now.
gathering-full = You cannot carry any more.

## Following

words-command-follow = follow
usage-follow = follow PLAYER
help-follow = Walks wherever another player walks. unfollow stops it.
follow-what = Follow whom?
follow-only-players = You can follow only other players.
# $leader: who is followed
follow-unwanted = { $leader } does not want your company.
# $leader: who is followed
follow-done = You now follow { $leader }.
# $player: the follower
follow-seen = { $player } now follows you.
# $leader: who is followed
follow-walks = You follow { $leader }.
# $leader: who is followed
follow-in-fight = You cannot follow { $leader } in the middle of a fight.
# $leader: who is followed
follow-no-way = You lose sight of { $leader }.
follow-menu = Follow

words-command-unfollow = unfollow
usage-unfollow = unfollow
help-unfollow = Stops following.
unfollow-nobody = You are not following anyone.
# $leader: who is followed
unfollow-other = You are following only { $leader }.
# $leader: who is followed
unfollow-done = You stop following { $leader }.
# $player: the follower
unfollow-seen = { $player } stops following you.
unfollow-menu = Stop following

words-command-lose = lose
usage-lose = lose PLAYER
help-lose = Stops someone following you.
lose-nobody = Nobody of that name is following you.

## Channels

# $channel: the name of the channel's file
channel-name =
    { $channel ->
        [chat] chat
        [newbie] newbie
       *[other] { $channel }
    }
# $channel: the channel's name, as shown
channel-title = The { $channel } channel
channel-no-entry = That is a channel, not a place.
# $channel: the channel's name, as shown
# $player: who speaks
# $text: what they say
channel-line = #d[{ $channel }]#k { $player }: { $text }
# $channel: the channel's name, as shown
channel-empty = Nothing has been said on { $channel } yet.
words-channel-on = on
words-channel-off = off
# $channel: the channel's name, as shown
channel-on = The { $channel } channel is on.
# $channel: the channel's name, as shown
channel-off = The { $channel } channel is off.
channel-muted = You have been muted.
# $count: the most that it takes
channel-too-long = That is too long for a channel, which takes { $count } characters.
# $verb: the command of one of the world's own channels
channel-usage = { $verb } [TEXT | on | off]
# $about: what one of the world's own channels is for
channel-help = { $about } Alone, it shows what was said lately. Speaking turns it on.

words-command-chat = chat
usage-chat = chat [TEXT | on | off]
help-chat = The channel for talk with everyone in the game. Alone, it shows what was said lately. Speaking turns it on.

words-command-newbie = newbie
usage-newbie = newbie [TEXT | on | off]
help-newbie = The channel for newcomers' questions. Alone, it shows what was said lately. Speaking turns it on.

## Replying, ignoring and aliases

words-command-reply = reply, r
usage-reply = reply TEXT
help-reply = Answers whoever last sent you a tell.
reply-nobody = Nobody has told you anything.
# $player: who sent the last tell
reply-empty = Reply what to { $player }?

words-command-ignore = ignore
usage-ignore = ignore [PLAYER]
help-ignore = Hides a player's speech, tells, gestures, invitations and channel talk. Alone, it lists whom you ignore.
ignore-unknown = There is no player of that name.
ignore-self = You are stuck with yourself.
# $player: who is ignored
ignore-done = You now ignore { $player }.
# $players: their names, between commas
ignore-list = You ignore { $players }.
ignore-nobody = You ignore nobody.
# $count: the limit
ignore-too-many = You can ignore at most { $count } players.

words-command-unignore = unignore
usage-unignore = unignore PLAYER
help-unignore = Listens to a player again.
# $player: who was ignored
unignore-done = You now listen to { $player }.

words-command-alias = alias
usage-alias = alias [WORD [COMMAND]]
help-alias = Makes a word stand for a command: alias gc get all from chest. What you type after the word is added to it.
# $word: the word that the alias defines
# $command: what it stands for
alias-line = { $word } = { $command }
alias-none = You have no aliases.
alias-unknown = You have no such alias.
alias-reserved = You would regret that.
# $count: the limit
alias-too-long = An alias is at most { $count } bytes long.
# $count: the limit
alias-too-many = You can have at most { $count } aliases.

words-command-unalias = unalias
usage-unalias = unalias WORD
help-unalias = Removes an alias.
# $word: the word that the alias defines
unalias-done = The alias { $word } is gone.

## Reports

# $usage: how the command is typed
report-empty = Say what is wrong: { $usage }
# $count: the limit
report-too-long = A report is at most { $count } bytes long.
# $count: how many
report-too-many = You have { $count } reports waiting. Please let the wizards catch up.
report-full = The wizards have too many reports to take another. Please try later.
report-done = Thank you. Your report has gone to the wizards.

words-command-bug = bug
usage-bug = bug TEXT
help-bug = Tells the wizards that something is broken, and where you stand.

words-command-typo = typo
usage-typo = typo TEXT
help-typo = Tells the wizards of a mistake in the text, and where you stand.

## Gestures

words-command-socials = socials
usage-socials = socials
help-socials = Lists the gestures. Any may be aimed at someone: bow to ann.
# $verbs: their commands, between commas
social-list = Gestures: { $verbs }.
words-link-before = before
social-muted = You have been muted.
# $verb: the command of one of the world's own gestures
social-usage = { $verb } [SOMEONE]
social-help = A gesture. socials lists them all.
# This words the gestures in a world's own std/lib/socials.lua.
# $view: who reads it, and whether it is aimed at anyone
# $verb: what is done, with the word that comes before a target if there is one
# $player: the player who does it
# $target: whom it is aimed at
social-other =
    { $view ->
        [done] You { $verb }.
        [seen] { $player } { $verb }.
        [done-to] You { $verb } { $target }.
        [seen-to] { $player } { $verb } { $target }.
       *[received] { $player } { $verb } you.
    }

words-command-applaud = applaud
usage-applaud = applaud [SOMEONE]
help-applaud = { social-help }
# $view: who reads it, and whether it is aimed at anyone
# $player: the player who does it
# $target: whom it is aimed at
social-applaud =
    { $view ->
        [done] You applaud.
        [seen] { $player } applauds.
        [done-to] You applaud { $target }.
        [seen-to] { $player } applauds { $target }.
       *[received] { $player } applauds you.
    }

words-command-bow = bow
usage-bow = bow [SOMEONE]
help-bow = { social-help }
# $view: who reads it, and whether it is aimed at anyone
# $player: the player who does it
# $target: whom it is aimed at
social-bow =
    { $view ->
        [done] You bow.
        [seen] { $player } bows.
        [done-to] You bow to { $target }.
        [seen-to] { $player } bows to { $target }.
       *[received] { $player } bows to you.
    }

words-command-cheer = cheer
usage-cheer = cheer [SOMEONE]
help-cheer = { social-help }
# $view: who reads it, and whether it is aimed at anyone
# $player: the player who does it
# $target: whom it is aimed at
social-cheer =
    { $view ->
        [done] You cheer.
        [seen] { $player } cheers.
        [done-to] You cheer for { $target }.
        [seen-to] { $player } cheers for { $target }.
       *[received] { $player } cheers for you.
    }

words-command-comfort = comfort
usage-comfort = comfort [SOMEONE]
help-comfort = { social-help }
# $view: who reads it, and whether it is aimed at anyone
# $player: the player who does it
# $target: whom it is aimed at
social-comfort =
    { $view ->
        [done] You offer comfort.
        [seen] { $player } offers comfort.
        [done-to] You offer comfort to { $target }.
        [seen-to] { $player } offers comfort to { $target }.
       *[received] { $player } offers comfort to you.
    }

words-command-dance = dance
usage-dance = dance [SOMEONE]
help-dance = { social-help }
# $view: who reads it, and whether it is aimed at anyone
# $player: the player who does it
# $target: whom it is aimed at
social-dance =
    { $view ->
        [done] You dance.
        [seen] { $player } dances.
        [done-to] You dance with { $target }.
        [seen-to] { $player } dances with { $target }.
       *[received] { $player } dances with you.
    }

words-command-frown = frown
usage-frown = frown [SOMEONE]
help-frown = { social-help }
# $view: who reads it, and whether it is aimed at anyone
# $player: the player who does it
# $target: whom it is aimed at
social-frown =
    { $view ->
        [done] You frown.
        [seen] { $player } frowns.
        [done-to] You frown at { $target }.
        [seen-to] { $player } frowns at { $target }.
       *[received] { $player } frowns at you.
    }

words-command-grin = grin
usage-grin = grin [SOMEONE]
help-grin = { social-help }
# $view: who reads it, and whether it is aimed at anyone
# $player: the player who does it
# $target: whom it is aimed at
social-grin =
    { $view ->
        [done] You grin.
        [seen] { $player } grins.
        [done-to] You grin at { $target }.
        [seen-to] { $player } grins at { $target }.
       *[received] { $player } grins at you.
    }

words-command-laugh = laugh
usage-laugh = laugh [SOMEONE]
help-laugh = { social-help }
# $view: who reads it, and whether it is aimed at anyone
# $player: the player who does it
# $target: whom it is aimed at
social-laugh =
    { $view ->
        [done] You laugh.
        [seen] { $player } laughs.
        [done-to] You laugh with { $target }.
        [seen-to] { $player } laughs with { $target }.
       *[received] { $player } laughs with you.
    }

words-command-nod = nod
usage-nod = nod [SOMEONE]
help-nod = { social-help }
# $view: who reads it, and whether it is aimed at anyone
# $player: the player who does it
# $target: whom it is aimed at
social-nod =
    { $view ->
        [done] You nod.
        [seen] { $player } nods.
        [done-to] You nod to { $target }.
        [seen-to] { $player } nods to { $target }.
       *[received] { $player } nods to you.
    }

words-command-salute = salute
usage-salute = salute [SOMEONE]
help-salute = { social-help }
# $view: who reads it, and whether it is aimed at anyone
# $player: the player who does it
# $target: whom it is aimed at
social-salute =
    { $view ->
        [done] You salute.
        [seen] { $player } salutes.
        [done-to] You salute { $target }.
        [seen-to] { $player } salutes { $target }.
       *[received] { $player } salutes you.
    }

words-command-shrug = shrug
usage-shrug = shrug [SOMEONE]
help-shrug = { social-help }
# $view: who reads it, and whether it is aimed at anyone
# $player: the player who does it
# $target: whom it is aimed at
# $pronouns: the player's: he, she, they, it or unset. Every gesture is given it
social-shrug =
    { $view ->
        [done] You shrug.
        [seen]
            { $pronouns ->
                [he] { $player } shrugs his shoulders.
                [she] { $player } shrugs her shoulders.
                [they] { $player } shrugs their shoulders.
               *[other] { $player } shrugs.
            }
        [done-to] You shrug at { $target }.
        [seen-to] { $player } shrugs at { $target }.
       *[received] { $player } shrugs at you.
    }

words-command-sigh = sigh
usage-sigh = sigh [SOMEONE]
help-sigh = { social-help }
# $view: who reads it, and whether it is aimed at anyone
# $player: the player who does it
# $target: whom it is aimed at
social-sigh =
    { $view ->
        [done] You sigh.
        [seen] { $player } sighs.
        [done-to] You sigh at { $target }.
        [seen-to] { $player } sighs at { $target }.
       *[received] { $player } sighs at you.
    }

words-command-smile = smile
usage-smile = smile [SOMEONE]
help-smile = { social-help }
# $view: who reads it, and whether it is aimed at anyone
# $player: the player who does it
# $target: whom it is aimed at
social-smile =
    { $view ->
        [done] You smile.
        [seen] { $player } smiles.
        [done-to] You smile at { $target }.
        [seen-to] { $player } smiles at { $target }.
       *[received] { $player } smiles at you.
    }

words-command-thank = thank
usage-thank = thank [SOMEONE]
help-thank = { social-help }
# $view: who reads it, and whether it is aimed at anyone
# $player: the player who does it
# $target: whom it is aimed at
social-thank =
    { $view ->
        [done] You give thanks.
        [seen] { $player } gives thanks.
        [done-to] You give thanks to { $target }.
        [seen-to] { $player } gives thanks to { $target }.
       *[received] { $player } gives thanks to you.
    }

words-command-wave = wave
usage-wave = wave [SOMEONE]
help-wave = { social-help }
# $view: who reads it, and whether it is aimed at anyone
# $player: the player who does it
# $target: whom it is aimed at
social-wave =
    { $view ->
        [done] You wave.
        [seen] { $player } waves.
        [done-to] You wave to { $target }.
        [seen-to] { $player } waves to { $target }.
       *[received] { $player } waves to you.
    }

words-command-wink = wink
usage-wink = wink [SOMEONE]
help-wink = { social-help }
# $view: who reads it, and whether it is aimed at anyone
# $player: the player who does it
# $target: whom it is aimed at
social-wink =
    { $view ->
        [done] You wink.
        [seen] { $player } winks.
        [done-to] You wink at { $target }.
        [seen-to] { $player } winks at { $target }.
       *[received] { $player } winks at you.
    }

## Pages of help

words-topic-combat = combat, fighting, death
topic-combat =
    Size a creature up with #econsider#n, and start a fight with #ekill#n. Blows are then traded by themselves, so you are free to #eeat#n, #edrink#n or { LINK("flee", "flee") }. Walking away costs you a parting blow.
    Everyone who fought a creature shares its experience. Afterwards, { LINK("loot", "loot") } the corpse and { LINK("rest", "rest") }.
    If you die you wake where the game starts, with all your things. A tenth of your gold stays with your corpse for five minutes.

words-topic-levels = levels, experience, xp
topic-levels =
    Fights, quests and work bring experience, and enough of it brings a level: more health, and harder blows. { LINK("score", "score") } shows how far you have to go.
    Your { LINK("class", "class") } gives you a head start in one of your { LINK("skills", "skills") }, and all of them improve with use.

words-topic-shops = shops, shopping
topic-shops = Where there is a shopkeeper, { LINK("list", "list") } shows the wares and #ebuy#n takes a name or a number from the list. Ask the #evalue#n of a thing before you #esell#n it.

words-topic-channels = channels
topic-channels = { LINK("chat", "chat") } and { LINK("newbie", "newbie") } reach everyone in the game: #enewbie How do I heal?#n The name alone shows what was said lately, and { LINK("chat off", "chat off") } silences it. #eignore#n silences one person.

words-topic-building = building, builders, tutorial
topic-building =
    Builders add rooms, things and people to the game from inside it. A wizard can make you one; on a server of your own, type the #eclaim#n line that it printed.
    Then { LINK("home", "home") } takes you to an area of your own. There, #edescribe Some text.#n describes the room, #edig north A garden#n makes another, and { LINK("edit here", "edit here") } opens its Lua. { LINK("errors", "errors") } says what went wrong, and { LINK("help sdk", "help sdk") } lists what scripts can call. The server's docs/tutorial.md goes through it step by step.
