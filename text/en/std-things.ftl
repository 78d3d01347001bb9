## Shops

words-command-list = list
usage-list = list [NUMBER]
help-list = Shows what a shop sells, or offers you one thing from that list.
words-command-buy = buy
usage-buy = buy [COUNT] THING
help-buy = Buys something by its name or its number in the shop's list.
words-command-sell = sell
usage-sell = sell THING | sell all.THING
help-sell = Sells something to a shop.
words-command-value = value
usage-value = value THING
help-value = Asks what a shop would pay for something.
shop-none = There is no shop here.
# $keeper: the shopkeeper
# $text: what the shopkeeper says
shop-says = { $keeper } says, "{ $text }"
shop-greeting = Type { LINK("list") } to see my wares, then buy. I can value what you carry, if you want to sell.
# $keeper: the shopkeeper
shop-heading = { $keeper } sells:
# $number: its place in the list, padded with spaces
# $price: the price in gold
# $thing: the thing, such as `a sword`
shop-line = { $number }. { $price } gold  { $thing }
# $number: its place in the list, padded with spaces
# $price: the price in gold
# $thing: the thing, such as `a sword`
# $count: how many
shop-line-limited = { $number }. { $price } gold  { $thing } ({ $count } left)
# $number: its place in the list, padded with spaces
# $price: the price in gold
# $thing: the thing, such as `a sword`
shop-line-sold-out = { $number }. { $price } gold  { $thing } (sold out)
shop-empty = I have nothing to sell.
# $thing: the thing, such as `a sword`
# $price: the price in gold
shop-offer = { $thing }: { $price } gold.
shop-buy-one = Buy one
shop-buy-several = Buy several
shop-not-now = Not now
shop-how-many = How many?
shop-menu = See the wares
buy-what = Buy what? Type { LINK("list") } to see what I have.
buy-unknown = I don't sell that. Type { LINK("list") } to see what I have.
# $most: the most that can be bought at once
buy-too-many = Buy from 1 to { $most } at a time.
buy-beyond-price = Nobody has that much gold.
buy-sold-out = That is sold out.
# $count: how many
buy-few-left = I have only { $count }.
# $price: the price in gold
buy-too-dear = That is { $price } gold, which is more than you have.
buy-refused = I cannot sell you that.
# $player: the player's name
# $thing: the thing, such as `a sword`
buy-seen = { $player } buys { $thing }.
sell-what = Which of your things?
# $thing: the thing, such as `a sword`
sell-worthless = { $thing } is worth nothing to me.
# $thing: the thing, such as `a sword`
sell-unwanted = I don't deal in things like { $thing }.
# $thing: the thing, such as `a sword`
sell-not-empty = Empty { $thing } first.
# $thing: the thing, such as `a sword`
sell-in-use = You are using { $thing }.
sell-to-stranger = Only a shopkeeper can buy it.
sell-refused = I cannot take that just now.
sell-no-gold = I have not the gold for that today. Come back tomorrow.
# $player: the player's name
# $thing: the thing, such as `a sword`
sell-seen = { $player } sells { $thing }.
sell-menu = Sell
# $price: the price in gold
# $thing: the thing, such as `a sword`
value-offer = I would give you { $price } gold for { $thing }.
value-menu = Ask its value

## Equipment

words-command-wear = wear
usage-wear = wear THING | wear all
help-wear = Puts on armor, or takes up a weapon. wield and hold do the same.
words-command-wield = wield
words-command-hold = hold
words-command-remove = remove
usage-remove = remove THING | remove all
help-remove = Stops wearing or wielding something.
words-command-equipment = equipment
usage-equipment = equipment
help-equipment = Lists what you wear and wield.
wear-what = Wear or wield what?
# $thing: the thing, such as `a sword`
wear-cannot = You cannot wear or wield { $thing }.
wear-nothing-more = You have nothing more to put on.
# $thing: the thing, such as `a sword`
wear-already = You are already using { $thing }.
# $level: the level needed
# $thing: the thing, such as `a sword`
wear-level = You must be level { $level } to use { $thing }.
# $thing: the thing, such as `a sword`
wear-done = You wear { $thing }.
# $player: the player's name
# $thing: the thing, such as `a sword`
wear-seen = { $player } wears { $thing }.
wear-menu = Wear
# $thing: the thing, such as `a sword`
wield-done = You wield { $thing }.
# $player: the player's name
# $thing: the thing, such as `a sword`
wield-seen = { $player } wields { $thing }.
wield-menu = Wield
# $thing: the thing, such as `a sword`
hold-done = You hold { $thing }.
# $player: the player's name
# $thing: the thing, such as `a sword`
hold-seen = { $player } holds { $thing }.
hold-menu = Hold
remove-what = Remove what?
remove-not-found = You are not using that.
# $thing: the thing, such as `a sword`
remove-done = You stop using { $thing }.
remove-menu = Remove
equipment-heading = You are using:
equipment-empty = You are using nothing.
# $slot: where it is used, such as `weapon` or `head`
equipment-slot = { $slot }

## Fighting

words-command-kill = kill
usage-kill = kill CREATURE
help-kill = Starts a fight, which goes on until one of you dies or leaves.
words-command-consider = consider
usage-consider = consider CREATURE
help-consider = Sizes up a creature before you fight it.
words-command-flee = flee
usage-flee = flee
help-flee = Runs from a fight by any exit. Walking away costs you a parting blow; this does not.
words-command-loot = loot
usage-loot = loot [CORPSE]
help-loot = Takes everything from a corpse.
kill-what = Attack what?
kill-player = Players do not fight one another here.
# $foe: the creature
kill-peaceful = { $foe } will not fight you.
kill-safe = There is no fighting here.
kill-already = You are already doing your best.
# $foe: the creature
kill-done = You attack { $foe }!
# $player: the player's name
# $foe: the creature
kill-seen = { $player } attacks { $foe }!
kill-menu = Attack
consider-what = Consider what?
# $foe: the creature
consider-practice = { $foe } is only for practice.
# $foe: the creature
consider-deadly = { $foe } would be the death of you.
# $foe: the creature
consider-dangerous = { $foe } looks dangerous.
# $foe: the creature
consider-fair = { $foe } looks a fair match.
# $foe: the creature
consider-easy = { $foe } should be easy.
consider-menu = Consider
flee-needless = You are not fighting anything.
flee-started = You look for a way out.
flee-done = You got away.
flee-failed = There is no escape!
flee-menu = Flee
loot-none = There is no corpse here.
loot-empty = There is nothing left to take.
# $foe: the creature
# $damage: the health lost
# $hp: the health left
# $maxhp: full health
fight-blow = #r{ $foe } hits you for { $damage }.#k ({ $hp }/{ $maxhp })
# $foe: the creature
# $player: the player's name
fight-blow-seen = { $foe } hits { $player }.
# $foe: the creature
# $damage: the health lost
# $hp: the health left
# $maxhp: full health
fight-parting-blow = #r{ $foe } catches you as you go for { $damage }.#k ({ $hp }/{ $maxhp })
death-done = #r#eYou have been killed.#n#k
# $player: the player's name
death-seen = { $player } has been killed.
# $amount: how much gold
death-gold = You leave { $amount } gold with your corpse.
death-woken = You wake, sore but alive.

## Healing

words-command-rest = rest
usage-rest = rest
help-rest = Heals you quickly, until you move or fight.
words-command-eat = eat
usage-eat = eat FOOD
help-eat = Eats something that you carry. It may heal you.
words-command-drink = drink
usage-drink = drink THING
help-drink = Drinks a drink or a potion that you carry.
rest-already = You are already resting.
rest-in-fight = Not in the middle of a fight!
rest-needless = You are already in full health.
rest-started = You sit down to rest.
# $player: the player's name
rest-seen = { $player } sits down to rest.
rest-done = You get up, fully rested.
rest-stopped = You get up.
rest-menu = Rest
# $thing: the thing, such as `a sword`
eat-make-believe = { $thing } is only make-believe.
eat-what = Eat what?
# $thing: the thing, such as `a sword`
eat-cannot = You cannot eat { $thing }.
# $thing: the thing, such as `a sword`
eat-done = You eat { $thing }.
# $thing: the thing, such as `a sword`
# $health: the health regained
eat-healed = You eat { $thing }. You regain { $health } health.
# $player: the player's name
# $thing: the thing, such as `a sword`
eat-seen = { $player } eats { $thing }.
eat-menu = Eat
drink-what = Drink what?
# $thing: the thing, such as `a sword`
drink-cannot = You cannot drink { $thing }.
# $thing: the thing, such as `a sword`
drink-done = You drink { $thing }.
# $thing: the thing, such as `a sword`
# $health: the health regained
drink-healed = You drink { $thing }. You regain { $health } health.
# $player: the player's name
# $thing: the thing, such as `a sword`
drink-seen = { $player } drinks { $thing }.
drink-menu = Drink
