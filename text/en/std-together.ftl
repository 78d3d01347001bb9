## Parties

words-command-group = group
usage-group = group [PLAYER | leave]
help-group = Shows how your party is faring. With a name it invites that player, who joins by typing the same with yours. Those of a party who are in the room share the experience of each kill, and it counts for their quests.
group-heading = Your party:
# $player: the member's name
# $level: their level
# $hp: their health
# $maxhp: full health
# $mp: their mana
# $maxmp: full mana, which is 0 in a world without magic
# $here: true if they are in the room
group-line =
    { $player }, level { $level }: { $hp }/{ $maxhp } health{ $maxmp ->
        [0] {""}
       *[other] , { $mp }/{ $maxmp } mana
    }{ $here ->
        [true] {""}
       *[false] {" "}(elsewhere)
    }

words-command-assist = assist
usage-assist = assist [PLAYER]
help-assist = Attacks whatever that player is fighting. Alone, it helps someone of your party.
assist-self = You are already on your own side.
assist-nobody = Nobody of your party is fighting here.
# $player: who was to be helped
assist-needless = { $player } needs no help from you.
assist-menu = Assist

words-command-gtell = gtell
usage-gtell = gtell TEXT
help-gtell = Speaks to your party, wherever they are.
gtell-what = Tell your party what?
gtell-channel = party

words-command-split = split
usage-split = split AMOUNT
help-split = Shares that much of your gold equally among those of your party who are here, yourself included.
split-what = Split how much gold? Give a whole number, as in: split 30
split-nobody = Nobody else of your party is here.
split-too-much = You do not have that much gold.
# $count: how many would share it
split-too-little = That is too little to share among { $count }.
# $amount: how much was to be shared
# $kept: the giver's own share
split-done = You split { $amount } gold, and keep { $kept }.

## Duels

words-command-duel = duel
usage-duel = duel PLAYER
help-duel = Challenges a player, or accepts their challenge. Whoever is down to their last point of health, yields or leaves has lost. Nobody dies, and nothing is forfeit.
duel-what = Duel with whom?
duel-only-players = A duel takes another player.
# $player: the other player
duel-unwanted = { $player } is ignoring you.
duel-busy = One of you is already in a fight.
duel-unfit = One of you is in no state to fight.
# $player: the other player
duel-offered = You challenge { $player } to a duel.
# $player: the other player
duel-challenged = { $player } challenges you to a duel. To accept, type within a minute: { LINK("duel", "duel", $player) } { $player }
# $player: the other player
duel-begun = Your duel with { $player } begins!
# $player: one player
# $other: the other
duel-begun-seen = { $player } and { $other } begin a duel.
# $loser: who lost
duel-won = #gYou have won your duel with { $loser }.#k
# $winner: who won
duel-lost = You have lost your duel with { $winner }.
# $winner: who won
# $loser: who lost
duel-ended-seen = { $winner } has beaten { $loser } in a duel.
duel-menu = Challenge to a duel

words-command-yield = yield
usage-yield = yield
help-yield = Gives up a duel, or takes back a challenge.
yield-needless = You are not in a duel.
yield-withdrawn = You take back your challenge.
yield-menu = Yield
