## Casting

words-class-mage = mage, wizard
words-class-cleric = cleric, priest
words-topic-magic = magic, mana
topic-magic =
    Mages and clerics learn { LINK("spells", "spells") } as they gain levels, and the other classes learn skills such as #ekick#n. Choose with { LINK("class", "class") }.
    #ecast magic missile at rat#n spends mana, and #ec mag rat#n is enough. Mana comes back by itself, and faster with { LINK("rest", "rest") }. { LINK("affects", "affects") } shows what is on you.
    A new spell sometimes fails, until you { LINK("practice", "practice") } it with a teacher. A trainer can { LINK("train", "train") } your body and mind, and a healer will { LINK("heal", "heal") } you for gold.
    Anyone can #equaff#n a potion, #erecite#n a scroll, #ezap#n a wand or #ebrandish#n a staff.
# $mp: the mana left
# $maxmp: full mana
mana-score = Mana        { $mp }/{ $maxmp }
# $mp: the mana left
# $maxmp: full mana
mana-restored = Your mind clears. ({ $mp }/{ $maxmp } mana)

words-command-cast = cast
usage-cast = cast SPELL [at TARGET]
help-cast = Casts a spell that you know. Its name may be shortened, or put in quotes. Without a target, it goes to your foe or to you.
cast-what = Cast what? Type { LINK("spells") } to see yours.
cast-unknown = There is no such spell. Type { LINK("spells") } to see yours.
# $spell: the spell or skill
cast-not-known = You do not know { $spell }.
# $spell: the spell or skill
# $level: the level needed
cast-too-soon = You learn { $spell } at level { $level }.
cast-busy = One thing at a time.
# $count: how many
# $spell: the spell or skill
cast-cooling =
    { $count ->
        [one] You can use { $spell } again in a second.
       *[other] You can use { $spell } again in { $count } seconds.
    }
# $cost: its cost in mana
# $mp: the mana left
cast-no-mana = That takes { $cost } mana, and you have { $mp }.
cast-at-whom = At whom?
cast-on-what = On which of your things?
cast-no-foes = There is nothing here to fight.
cast-not-self = You would regret that.
cast-only-self = That works only on yourself.
# $skill: whether it is a skill
# $spell: the spell or skill
# $mp: the mana left
# $maxmp: full mana
cast-failed =
    { $skill ->
        [true] Your { $spell } goes wrong.
       *[other] You lose your hold on { $spell }. ({ $mp }/{ $maxmp } mana)
    }
# $skill: whether it is a skill
# $spell: the spell or skill
# $mp: the mana left
# $maxmp: full mana
cast-done =
    { $skill ->
        [true] You use { $spell }.
       *[other] You cast { $spell }. ({ $mp }/{ $maxmp } mana)
    }
# $skill: whether it is a skill
# $spell: the spell or skill
# $target: whom it is aimed at
# $mp: the mana left
# $maxmp: full mana
cast-done-at =
    { $skill ->
        [true] You use { $spell } on { $target }.
       *[other] You cast { $spell } on { $target }. ({ $mp }/{ $maxmp } mana)
    }
# $skill: whether it is a skill
# $who: the player or creature
# $spell: the spell or skill
cast-seen =
    { $skill ->
        [true] { $who } uses { $spell }.
       *[other] { $who } casts { $spell }.
    }
# $skill: whether it is a skill
# $who: the player or creature
# $spell: the spell or skill
# $target: whom it is aimed at
cast-seen-at =
    { $skill ->
        [true] { $who } uses { $spell } on { $target }.
       *[other] { $who } casts { $spell } on { $target }.
    }
# $skill: whether it is a skill
# $who: the player or creature
# $spell: the spell or skill
cast-seen-at-you =
    { $skill ->
        [true] { $who } uses { $spell } on you.
       *[other] { $who } casts { $spell } on you.
    }
# $health: the health regained
# $hp: the health left
# $maxhp: full health
spell-healed = You regain { $health } health. ({ $hp }/{ $maxhp })
# $who: the player or creature
spell-resisted = { $who } resists.
spell-resisted-self = You resist.
spell-goes-nowhere = You stay where you are.
# $who: the player or creature
spell-vanishes = { $who } vanishes.
# $spell: the spell or skill
spell-learned = #gYou have learned { $spell }.#k
# $id: the name as stored, with _ for each space
spell-about =
    { $id ->
        [magic_missile] a dart of force
        [chill_touch] harms, and saps strength
        [burning_hands] a fan of flame
        [lightning_bolt] heavy harm
        [fireball] great harm
        [acid_blast] terrible harm
        [cause_light] a small wound
        [earthquake] harms every creature here
        [flamestrike] great harm
        [harm] terrible harm
        [cure_light] heals a little
        [cure_serious] heals more
        [cure_critical] heals much
        [heal] heals the worst wounds
        [cure_poison] ends poison
        [cure_blindness] ends blindness
        [remove_curse] ends a curse, or weakness
        [armor] more armor
        [bless] surer, harder blows
        [shield] more armor and evasion
        [stone_skin] much more armor, for you alone
        [protection] softens all harm
        [sanctuary] halves all harm
        [giant_strength] more strength
        [haste] more blows
        [invisibility] creatures overlook you until you attack
        [infravision] you see in the dark
        [sleep] a foe sleeps until it is hurt
        [poison] harms little by little
        [blindness] a foe fights badly
        [weaken] saps strength
        [curse] lays a foe open to spells
        [dispel_magic] ends a foe's effects
        [word_of_recall] takes you to where the game starts
        [teleport] takes you somewhere near
        [identify] shows what a thing does
        [kick] an extra blow
        [bash] stuns for a moment
        [trip] throws a foe off balance
        [ray_of_truth] harms and dazzles the evil
        [holy_word] harms every evil creature here
        [calm] foes hold their blows for a moment
        [recharge] refills a wand or staff, once
        [create_water] refills a plain drink
        [create_spring] makes a spring that heals a little
        [continual_light] makes a light that lasts
        [farsight] shows who is up to three rooms away
        [steal] snatches gold
        [peek] shows what someone carries
        [lore] shows what a thing does
        [shocking_grasp] a jolt
        [colour_spray] harms, and dazzles
        [energy_drain] harms, and saps mana
        [chain_lightning] great harm to every creature here
        [cause_serious] a deep wound
        [cause_critical] a grave wound
        [call_lightning] heavy harm to every creature here
        [heat_metal] harms, and spoils armor
        [demonfire] terrible harm
        [dispel_evil] harms the evil
        [dispel_good] harms the good
        [faerie_fire] makes a foe easier to hurt
        [slow] a foe strikes less often
        [plague] a long, weakening sickness
        [charm_person] a creature serves you for a time
        [cure_disease] ends plague
        [cancellation] ends your own effects
        [frenzy] harder blows, and less armor
        [enchant_weapon] betters a weapon for good
        [enchant_armor] betters armor for good
        [create_food] makes a loaf
        [detect_invis] you aim well at the invisible
        [faerie_fog] shows up the invisible
        [detect_magic] points out magical things
        [detect_evil] points out the evil
        [detect_good] points out the good
        [detect_poison] points out poisoned things
        [know_alignment] tells good from evil
        [backstab] a heavy blow
        [dirt] a foe misses more
        [hide] creatures overlook you
        [sneak] creatures overlook you
        [berserk] harder blows, and less armor
       *[other] { "" }
    }
# $thing: the thing, such as `a wand`
identify-heading = { $thing }:
# $thing: the thing, such as `a wand`
identify-plain = { $thing } is just what it seems.

words-command-spells = spells
usage-spells = spells
help-spells = Lists the spells and skills of your class, with their cost and their chance of working.
# $mp: the mana left
# $maxmp: full mana
spells-heading = You have { $mp } of { $maxmp } mana. Your spells and skills:
# $spell: the spell or skill
# $cost: its cost in mana
# $chance: the chance in a hundred that it works
# $about: what it does
spells-line = { $spell } { $cost } mana, { $chance }%  { $about }
# $spell: the spell or skill
# $level: the level needed
spells-line-later = { $spell } at level { $level }
spells-none = You have no spells or skills to use. They come with a { LINK("class") }.
spells-menu = Spells
# $verb: the skill's command
skill-usage = { $verb } [TARGET]

words-command-kick = kick
usage-kick = kick [CREATURE]
help-kick = An extra blow, for warriors, monks and rangers.

words-command-bash = bash
usage-bash = bash [CREATURE]
help-bash = A warrior's blow, which stuns for a moment.

words-command-trip = trip
usage-trip = trip [CREATURE]
help-trip = Throws a foe off balance. For rogues and rangers.

## Scrolls, wands and staves

words-command-recite = recite
usage-recite = recite SCROLL [at TARGET]
help-recite = Casts the spells of a scroll, which is used up.
recite-what = Recite which scroll?
# $thing: the thing, such as `a wand`
recite-done = You recite { $thing }.
# $player: the player's name
# $thing: the thing, such as `a wand`
recite-seen = { $player } recites { $thing }.
recite-menu = Recite

words-command-zap = zap
usage-zap = zap [TARGET] [with WAND]
help-zap = Spends a charge of a wand: the one that you name, hold, or carry.
zap-what = Zap with which wand?
# $thing: the thing, such as `a wand`
zap-done = You point { $thing }.
# $player: the player's name
# $thing: the thing, such as `a wand`
zap-seen = { $player } points { $thing }.
zap-menu = Zap

words-command-brandish = brandish
usage-brandish = brandish [STAFF]
help-brandish = Spends a charge of a staff, which harms every creature here or helps every player.
brandish-what = Brandish which staff?
# $thing: the thing, such as `a wand`
brandish-done = You brandish { $thing }.
# $player: the player's name
# $thing: the thing, such as `a wand`
brandish-seen = { $player } brandishes { $thing }.
brandish-menu = Brandish
# $thing: the thing, such as `a wand`
# $type: `scroll`, `wand` or `staff`
device-cannot = { $thing } is not a { $type }.
# $thing: the thing, such as `a wand`
device-spent = There is no magic in { $thing }.
# $thing: the thing, such as `a wand`
device-crumbles = { $thing } crumbles to dust.

## Teachers, trainers and healers

words-command-practice = practice
usage-practice = practice [SPELL]
help-practice = Spends a session with a teacher, to make a spell or skill surer. Alone, it shows what you know. Each level brings three sessions.
# $count: how many
practice-heading = Practice sessions left: { $count }.
# $spell: the spell or skill
# $chance: the chance in a hundred that it works
practice-line = { $spell } { $chance }%
practice-unknown = You know nothing of that name. Type { LINK("practice") } to see what you do know.
# $spell: the spell or skill
practice-no-teacher = Nobody here teaches { $spell }.
# $spell: the spell or skill
practice-mastered = You have already mastered { $spell }.
practice-none-left = You have no practice sessions left. Each level brings more.
# $spell: the spell or skill
# $chance: the chance in a hundred that it works
# $count: how many
practice-done = You practice { $spell }, and it now works { $chance }% of the time. Sessions left: { $count }.
practice-menu = Practice

words-command-train = train
usage-train = train [STAT]
help-train = Spends a session with a trainer, to raise an attribute, your health or your mana for good. Each level brings one session.
words-train-strength = strength
words-train-intelligence = intelligence
words-train-wisdom = wisdom
words-train-dexterity = dexterity
words-train-constitution = constitution
words-train-maxhp = health, hp
words-train-maxmp = mana, mp
# $count: how many
# $stats: what can be trained, between commas
train-list = Training sessions left: { $count }. You can train { $stats }.
train-no-trainer = There is no trainer here.
# $stat: the stat
train-at-most = Training can do no more for your { $stat }.
train-none-left = You have no training sessions left. Each level brings one.
# $stat: the stat
# $count: how many
train-done = #gYour { $stat } increases.#k Sessions left: { $count }.
train-menu = Train

words-command-heal = heal
usage-heal = heal [SPELL]
help-heal = Lists the spells that a healer sells, or buys one.
heal-nobody = There is no healer here.
# $who: the player or creature
heal-heading = { $who } offers these. Type #eheal#n and a name to buy one:
# $spell: the spell or skill
# $price: the price in gold
heal-line = { $spell }: { $price } gold
# $spell: the spell or skill
heal-needless = You have no need of { $spell }.
heal-menu = See the healer
