### The calendar, weather, darkness, sleep, shortcuts, sacrifice and crafting.

## The calendar

words-command-time = time, date
usage-time = time
help-time = Tells the hour and the date in the game.
# $clock: the hour and minute
# $part: dawn, day, dusk or night
# $day: the day of the month
# $month: the month
# $season: the season
# $year: the year
time-now =
    It is { $clock }, { $part ->
        [dawn] dawn
        [dusk] dusk
        [night] night
       *[day] daytime
    }, on day { $day } of { $month }, in the { $season } of year { $year }.
# $now: dawn, day, dusk or night
# $before: which it was
time-turns =
    { $now ->
        [dawn] The sky pales in the east.
        [day] The sun is up.
        [dusk] The light begins to fail.
       *[night] Night has fallen.
    }
# $month: its number
month-name =
    { $month ->
        [1] Deepfrost
        [2] Lastsnow
        [3] Thaw
        [4] Seedtime
        [5] Blossom
        [6] Longlight
        [7] Haymaking
        [8] Harvest
        [9] Gleaning
        [10] Leaffall
        [11] Mistfall
        [12] Firstfrost
       *[other] month { $month }
    }
# $season: the season
season-name =
    { $season ->
        [spring] spring
        [summer] summer
        [autumn] autumn
        [winter] winter
       *[other] { $season }
    }

## Weather

words-command-weather = weather
usage-weather = weather
help-weather = Tells what the sky is doing, if you are outdoors.
weather-indoors = You cannot see the sky from here.
# $now: the kind of weather
# $part: dawn, day, dusk or night
weather-now =
    { $now ->
        [clear] The sky is clear.
        [cloudy] The sky is overcast.
        [fog] Fog lies over everything.
        [rain] It is raining.
        [storm] A storm is raging.
        [snow] It is snowing.
       *[other] The weather: { $now }.
    }
# $now: the kind of weather
# $before: how it was
weather-turns =
    { $now ->
        [clear] The sky clears.
        [cloudy] { $before ->
                [rain] The rain stops, but the clouds stay.
                [snow] The snow stops, but the clouds stay.
                [storm] The storm passes, but the clouds stay.
                [fog] The fog lifts.
               *[other] Clouds gather.
            }
        [fog] A fog creeps in.
        [rain] Rain sets in.
        [storm] Thunder rolls, and a storm breaks.
        [snow] Snow begins to fall.
       *[other] The weather turns to { $now }.
    }

## Darkness and light

darkness-dark = It is too dark to see. Without light, you can only feel your way out.
darkness-refusal = You cannot see to do that.
darkness-blind = You are blind. You can still feel your way out.

words-command-light = light, kindle
usage-light = light THING
help-light = Lights a lamp or a torch, by which everyone in the room can see. Some burn down.
light-menu = Light
# $thing: the thing, such as `a torch`
light-done = You light { $thing }.
# $player: who does it
# $thing: the thing, such as `a torch`
light-seen = { $player } lights { $thing }.
# $thing: the thing, such as `a torch`
light-cannot = You cannot light { $thing }.
# $subject: the thing or being, with a capital
light-already = { $subject } is already lit.
# $subject: the thing or being, with a capital
light-spent = { $subject } has nothing left to burn.
# $thing: the light, with a capital
light-gutters = { $thing } is burning low.
# $thing: the light, with a capital
light-burned-out = { $thing } goes out.

words-command-snuff = snuff, extinguish, douse
usage-snuff = snuff THING
help-snuff = Puts out a light, and saves what is left of it.
snuff-menu = Snuff
# $thing: the thing, such as `a torch`
snuff-done = You put out { $thing }.
# $player: who does it
# $thing: the thing, such as `a torch`
snuff-seen = { $player } puts out { $thing }.
# $thing: the thing, such as `a torch`
snuff-cannot = You cannot put out { $thing }.
# $subject: the thing or being, with a capital
snuff-already = { $subject } is not lit.

## Sleep

words-command-sleep = sleep
usage-sleep = sleep
help-sleep = You heal twice as fast as with rest, but see nothing and can do little until you wake. A blow wakes you.
sleep-menu = Sleep
sleep-done = You lie down and close your eyes. Type { LINK("wake", "wake") } to get up.
# $player: who does it
sleep-seen = { $player } lies down and goes to sleep.
sleep-veil = You are asleep.
# $subject: the thing or being, with a capital
sleep-looked = { $subject } is asleep.
sleep-already = You are already asleep.
sleep-in-fight = You cannot sleep in the middle of a fight.
sleep-refusal = You cannot do that in your sleep. Type { LINK("wake", "wake") } first.
sleep-spellbound = You are held in an enchanted sleep.
sleep-rested = You have slept enough, and could { LINK("wake", "wake") }.

words-command-wake = wake
usage-wake = wake [SOMEONE]
help-wake = Ends your sleep, or that of someone here.
words-wake-up = up
wake-menu = Wake
wake-done = You wake and get up.
# $player: who does it
wake-seen = { $player } wakes and gets up.
wake-needless = You are already awake.
# $sleeper: who is asleep
wake-other = You shake { $sleeper } awake.
# $player: who does it
wake-other-felt = { $player } shakes you.
# $subject: the thing or being, with a capital
wake-other-needless = { $subject } is not asleep.
# $subject: the thing or being, with a capital
wake-other-spellbound = { $subject } will not wake.

words-command-stand = stand
usage-stand = stand
help-stand = Gets you up from sleep or rest.
stand-done = You are on your feet.

## Shortcuts

words-command-again = again
usage-again = !
help-again = Repeats your last command.
again-nothing = There is no command to repeat.

words-command-run = run
usage-run = run ROUTE
help-run = Walks a route such as 3n2e, and stops at a shut door, a fight or the dark. ne is northeast, and n e is two steps. Type run alone to stop.
words-run-stop = stop
run-what = Run where? Give a route, such as: run 3n2e
# $word: what the player typed
run-unknown = "{ $word }" is not a direction. Give a route, such as: run 3n2e
# $count: how many
run-too-far = You can run at most { $count } steps at a time.
run-in-fight = You are in a fight. Try flee.
run-stopped = You stop running.

## Sacrifice

words-command-sacrifice = sacrifice, sac
usage-sacrifice = sacrifice THING
help-sacrifice = Gives up an empty corpse, or something on the ground, for a little gold. It is gone for good.
sacrifice-menu = Sacrifice
sacrifice-not-found = You see nothing like that on the ground. To sacrifice what you carry, drop it first.
# $thing: the thing, such as `a torch`
sacrifice-done = You offer up { $thing }, and it is gone.
# $player: who does it
# $thing: the thing, such as `a torch`
sacrifice-seen = { $player } offers up { $thing }.
# $thing: the thing, such as `a torch`
sacrifice-cannot = You cannot sacrifice { $thing }.
# $thing: the thing, such as `a torch`
sacrifice-not-empty = Empty { $thing } first.

## Crafting

words-command-craft = craft
usage-craft = craft [NUMBER] THING
help-craft = Makes something from what you carry, by one of the recipes. Nothing is used up if you are interrupted.
craft-unknown = You know no recipe for that. Type { LINK("recipes", "recipes") } to see them.
craft-already = You are already making something.
craft-in-fight = You cannot work in the middle of a fight.
# $thing: the thing, such as `a torch`
# $needs: a list
craft-lacking = To make { $thing } you still need: { $needs }.
# $thing: the thing, such as `a torch`
craft-started = You set about making { $thing }.
# $player: who does it
# $thing: the thing, such as `a torch`
craft-seen = { $player } sets about making { $thing }.
craft-stopped = You put the work aside.
craft-spoiled = You no longer have all that it takes.
# $thing: the thing, such as `a torch`
# $count: how many
craft-counted = { $thing } ({ $count })
# $amount: how much gold
craft-gold = { $amount } gold
# $thing: the thing, such as `a torch`
craft-tool = { $thing } to work with
# $place: the room, or a thing in it
craft-place = a place to work ({ $place })
# $rank: the rank
# $skill: the skill
craft-rank = rank { $rank } in { $skill }

words-command-recipes = recipes
usage-recipes = recipes
help-recipes = Lists what you can craft, and what each thing takes.
recipes-heading = You know how to craft:
recipes-none = You know no recipes.
# $thing: the thing, such as `a torch`
# $needs: a list
recipes-line = { $thing }, from: { $needs }
# $thing: the thing, such as `a torch`
# $needs: a list
recipes-line-ready = { $thing }, from: { $needs } #g(ready)#k
