## Effects

# $name: the name
# $id: the name as stored, with _ for each space
effect-name =
    { $id ->
        [magic_missile] magic missile
        [chill_touch] chill touch
        [burning_hands] burning hands
        [lightning_bolt] lightning bolt
        [fireball] fireball
        [acid_blast] acid blast
        [cause_light] cause light
        [earthquake] earthquake
        [flamestrike] flamestrike
        [harm] harm
        [fire_breath] fire breath
        [cure_light] cure light
        [cure_serious] cure serious
        [cure_critical] cure critical
        [heal] heal
        [cure_poison] cure poison
        [cure_blindness] cure blindness
        [remove_curse] remove curse
        [refresh] refresh
        [armor] armor
        [bless] bless
        [shield] shield
        [stone_skin] stone skin
        [protection] protection
        [sanctuary] sanctuary
        [infravision] infravision
        [giant_strength] giant strength
        [haste] haste
        [invisibility] invisibility
        [sleep] sleep
        [poison] poison
        [blindness] blindness
        [weaken] weaken
        [curse] curse
        [dispel_magic] dispel magic
        [word_of_recall] word of recall
        [teleport] teleport
        [identify] identify
        [kick] kick
        [bash] bash
        [trip] trip
        [ray_of_truth] ray of truth
        [holy_word] holy word
        [calm] calm
        [recharge] recharge
        [create_water] create water
        [create_spring] create spring
        [continual_light] continual light
        [farsight] farsight
        [steal] steal
        [peek] peek
        [lore] lore
        [shocking_grasp] shocking grasp
        [colour_spray] colour spray
        [energy_drain] energy drain
        [chain_lightning] chain lightning
        [cause_serious] cause serious
        [cause_critical] cause critical
        [call_lightning] call lightning
        [heat_metal] heat metal
        [demonfire] demonfire
        [dispel_evil] dispel evil
        [dispel_good] dispel good
        [general_purpose] general purpose
        [high_explosive] high explosive
        [acid_breath] acid breath
        [frost_breath] frost breath
        [lightning_breath] lightning breath
        [gas_breath] gas breath
        [faerie_fire] faerie fire
        [slow] slow
        [plague] plague
        [charm_person] charm person
        [cure_disease] cure disease
        [cancellation] cancellation
        [frenzy] frenzy
        [enchant_weapon] enchant weapon
        [enchant_armor] enchant armor
        [create_food] create food
        [detect_invis] detect invis
        [faerie_fog] faerie fog
        [detect_magic] detect magic
        [detect_evil] detect evil
        [detect_good] detect good
        [detect_poison] detect poison
        [know_alignment] know alignment
        [backstab] backstab
        [dirt] dirt
        [hide] hide
        [sneak] sneak
        [restore_mana] restore mana
        [berserk] berserk
       *[other] { $name }
    }
# $stat: the stat
stat-name =
    { $stat ->
        [strength] strength
        [intelligence] intelligence
        [wisdom] wisdom
        [dexterity] dexterity
        [constitution] constitution
        [maxhp] health
        [maxmp] mana
        [sees_invisible] true sight
        [armor] armor
        [damage] damage
        [accuracy] accuracy
        [evasion] evasion
        [resistance] resistance
        [protection] protection
        [speed] speed
        [asleep] asleep
        [blind] blind
        [infravision] infravision
        [stunned] stunned
        [level] level
        [value] value
        [heals] heals
        [charges] charges
        [spell] spell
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
