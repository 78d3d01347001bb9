## Effects

# $name: the name
# $id: the name as stored, with _ for each space
effect-name = { $name }
# $stat: the stat
stat-name =
    { $stat ->
        [maxhp] health
        [maxmp] mana
        [sees_invisible] true sight
       *[other] { $stat }
    }
# $id: the name as stored, with _ for each space
# $effect: the effect's name
effect-starts =
    { $id ->
        [poison] #rYou are poisoned.#k
        [sleep] You fall asleep.
        [blindness] You can hardly see.
        [bash] You are stunned.
       *[other] You are under the effect of { $effect }.
    }
# $id: the name as stored, with _ for each space
# $effect: the effect's name
effect-ends =
    { $id ->
        [sleep] You wake.
       *[other] The effect of { $effect } wears off.
    }
# $id: the name as stored, with _ for each space
# $who: the player or creature
# $effect: the effect's name
effect-starts-seen =
    { $id ->
        [poison] { $who } is poisoned.
        [sleep] { $who } falls asleep.
        [bash] { $who } is stunned.
        [trip] { $who } stumbles.
       *[other] { $who } is under the effect of { $effect }.
    }
# $id: the name as stored, with _ for each space
# $who: the player or creature
# $effect: the effect's name
effect-ends-seen =
    { $id ->
        [sleep] { $who } wakes.
        [bash] { $who } recovers.
        [trip] { $who } recovers.
       *[other] { $who } is no longer under the effect of { $effect }.
    }
effect-helpless = You are in no state to do that.

words-command-affects = affects
usage-affects = affects
help-affects = Lists the effects on you, what they and your gear add up to, and what you must wait to use again.
affects-title = Effects
affects-menu = Effects
affects-heading = You are affected by:
affects-none = You are under no effects.
# $effect: the effect's name
# $time: how long is left
affects-line = { $effect } ({ $time })
# $effect: the effect's name
# $modifiers: what it changes, such as `armor +10`
# $time: how long is left
affects-line-modifiers = { $effect }: { $modifiers } ({ $time })
# $count: how many
affects-seconds =
    { $count ->
        [one] 1 second
       *[other] { $count } seconds
    }
# $count: how many
affects-minutes = { $count } minutes
affects-lasting = lasting
# $modifiers: what it changes, such as `armor +10`
affects-totals = In all: { $modifiers }.
# $time: how long is left
# $name: the name
affects-cooling = Ready in { $time }: { $name }.

## Harm, missing and running away

# $what: the spell, skill or effect
# $creature: the creature
# $damage: the health lost
# $hp: the health left
# $maxhp: full health
creature-hit-by = Your { $what } hits { $creature } for { $damage }. ({ $hp }/{ $maxhp })
# $damage: the health lost
# $what: the spell, skill or effect
# $hp: the health left
# $maxhp: full health
fight-hit-by = #rYou take { $damage } from { $what }.#k ({ $hp }/{ $maxhp })
# $foe: the other fighter
miss-done = You miss { $foe }.
# $foe: the other fighter
miss-suffered = { $foe } misses you.

words-command-wimpy = wimpy
usage-wimpy = wimpy [HEALTH | off]
help-wimpy = Makes you flee by yourself once your health is that low. Alone, it chooses a fifth of your full health.
# $hp: the health left
wimpy-set = You will flee at { $hp } health or less.
wimpy-off = You will fight to the end.
# $most: the most allowed
wimpy-range = Give a whole number from 0 to { $most }.

## Cunning creatures

# $creature: the creature
creature-panics = { $creature } looks for a way out.
# $creature: the creature
creature-assists = #r{ $creature } joins the fight against you!#k
# $creature: the creature
# $amount: how much gold
creature-steals = #r{ $creature } steals { $amount } gold from you!#k
# $creature: the creature
# $thing: the thing, such as `a wand`
creature-devours = { $creature } devours { $thing }.
# $creature: the creature
# $thing: the thing, such as `a wand`
creature-takes = { $creature } picks up { $thing }.
