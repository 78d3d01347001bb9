## The words around a thing's name

words-articles = the, a, an, my, some
words-all = all, everything, every
words-me = me, myself, self
# Each is a plural's ending, and after a slash what the singular has in its place.
words-plural-endings = s, es, ies/y, ves/f, ves/fe, men/man, ice/ouse, eet/oot, eeth/ooth, eese/oose
# These follow a number, as in `2nd`.
words-ordinal-endings = st, nd, rd, th
words-number-1 = one
words-number-2 = two
words-number-3 = three
words-number-4 = four
words-number-5 = five
words-number-6 = six
words-number-7 = seven
words-number-8 = eight
words-number-9 = nine
words-number-10 = ten
words-number-11 = eleven
words-number-12 = twelve
words-ordinal-1 = first
words-ordinal-2 = second
words-ordinal-3 = third
words-ordinal-4 = fourth
words-ordinal-5 = fifth
words-ordinal-6 = sixth
words-ordinal-7 = seventh
words-ordinal-8 = eighth
words-ordinal-9 = ninth
words-ordinal-10 = tenth

## Linking words. A plugin's pattern may name any of these, or one that a world adds.

words-link-about = about
words-link-at = at
words-link-for = for
words-link-from = from, out of
words-link-in = in, into, inside
words-link-of = of
words-link-on = on, onto
words-link-to = to
words-link-up = up
words-link-with = with

## Words that are not understood

# $verb: the command's word
unknown-command = You cannot "{ $verb }" here. Type { LINK("help") } to see what you can do.
# $verb: the command's word
# $link: a link to the page of help that has that name
unknown-command-topic = You cannot "{ $verb }" here. Type { $link } to read about it.
# $verb: the command's word
verb-in-full = To do that, type the whole word: { $verb }
verb-reserved = You would have to type that yourself.
# $verb: the command's word
verb-reserved-alias = An alias cannot stand for { $verb }. Type it yourself.
verb-no-effect = Nothing happens.
# A plugin's command uses the entry VERB-what in place of this, if there is one.
# $verb: the command's word
naming-what = { $verb } what?
naming-unclear = What do you mean?
# $verb: the command's word
naming-no-words = Type { $verb } by itself, with no words after it.
# $words: what the player typed
naming-not-here = You see no "{ $words }" here.
# $words: what the player typed
naming-have-none = You have no "{ $words }".
naming-not-carried = You are not carrying that.
naming-nobody = You see nobody like that here.
# $owner: the player who left it with a builder
thing-owned = That is { $owner }'s.
go-no-way = There is no way in that direction.

## Looking

words-around = around, here
look-too-many = Look at one thing at a time.
# $thing: the thing, such as `a sword`
look-in-solid = You cannot see into { $thing }.
# $room: the room's title
look-way = That way lies: { $room }.
look-way-plain = You see nothing special that way.
look-way-unbuilt = That way is not built yet.
look-mention-plain = You see nothing special about that.
# $direction: the way out
look-mention-beyond = To see that, go { $direction }.
inventory-heading = You are carrying:
inventory-empty = You are carrying nothing.
# $slot: where it is used, such as `weapon` or `head`
# $thing: the thing, such as `a sword`
inventory-in-use =
    { $slot ->
        [weapon] { $thing } (wielded)
        [held] { $thing } (held)
       *[other] { $thing } (worn)
    }
# $amount: how much gold
inventory-gold = You have { $amount } gold.

## Carrying

get-what = Take what?
# $thing: the thing, such as `a sword`
get-done = You take { $thing }.
# $player: the player's name
# $thing: the thing, such as `a sword`
get-seen = { $player } takes { $thing }.
# $thing: the thing, such as `a sword`
# $container: the container, such as `an oak chest`
get-from-done = You take { $thing } from { $container }.
# $player: the player's name
# $thing: the thing, such as `a sword`
# $container: the container, such as `an oak chest`
get-from-seen = { $player } takes { $thing } from { $container }.
# $words: what the player typed
# $container: the container, such as `an oak chest`
get-from-none = There is no "{ $words }" in { $container }.
# $container: the container, such as `an oak chest`
get-from-nothing = There is nothing to take in { $container }.
get-nothing = There is nothing here to take.
# $thing: the thing, such as `a sword`
get-fixed = You cannot take { $thing }.
get-scenery = You cannot take that.
get-full = You cannot carry any more.
# $container: the container, such as `an oak chest`
container-closed = { $container } is closed.
# $thing: the thing, such as `a sword`
container-not = { $thing } is not a container.
drop-what = Drop what?
# $thing: the thing, such as `a sword`
drop-done = You drop { $thing }.
# $player: the player's name
# $thing: the thing, such as `a sword`
drop-seen = { $player } drops { $thing }.
drop-gold = You can give gold to someone, but not drop it.
put-what = Put what in what?
# $thing: the thing, such as `a sword`
# $container: the container, such as `an oak chest`
put-done = You put { $thing } in { $container }.
# $player: the player's name
# $thing: the thing, such as `a sword`
# $container: the container, such as `an oak chest`
put-seen = { $player } puts { $thing } in { $container }.
# $container: the container, such as `an oak chest`
put-nothing = You have nothing to put in { $container }.
reclaim-reminder = It is still yours. To get it back from anywhere, type: { LINK("reclaim") }
# $thing: the thing, such as `a sword`
reclaim-done = You get back { $thing }.
# $words: what the player typed
reclaim-none = You have left no "{ $words }" with a builder.
reclaim-nothing = You have left nothing with a builder.

## Giving

# These follow a number, as in `give 5 gold to Ann`.
words-gold = gold, gold coin, gold coins, gold piece, gold pieces, coin, coins
give-what = Give what to whom?
# $thing: the thing, such as `a sword`
# $receiver: who is given it
give-done = You give { $thing } to { $receiver }.
# $player: the player's name
# $thing: the thing, such as `a sword`
# $receiver: who is given it
give-seen = { $player } gives { $thing } to { $receiver }.
# $player: the player's name
# $thing: the thing, such as `a sword`
give-received = { $player } gives you { $thing }.
# $receiver: who is given it
# $thing: the thing, such as `a sword`
give-returned = { $receiver } hands { $thing } back.
# $amount: how much gold
# $receiver: who is given it
give-gold-done = You give { $amount } gold to { $receiver }.
# $player: the player's name
# $receiver: who is given it
give-gold-seen = { $player } gives some gold to { $receiver }.
give-gold-not-whole = Give a whole number of gold, 1 or more.
# $amount: how much gold
give-gold-short = You have only { $amount } gold.
# $receiver: who is given it
give-gold-unwanted = { $receiver } has no use for gold.

## Doors and lids

# These name any door that is not hidden. The first is shown for one that has no name.
words-door = door
# $door: the door's name, such as `gate`
door-title = the { $door }
# $door: the door's name, such as `gate`
door-opens = The { $door } opens.
# $door: the door's name, such as `gate`
door-closes = The { $door } closes.
# $thing: the thing, such as `a sword`
door-locked = { $thing } is locked.
# $thing: the thing, such as `a sword`
door-not-locked = { $thing } is not locked.
# $thing: the thing, such as `a sword`
door-already-open = { $thing } is already open.
# $thing: the thing, such as `a sword`
door-already-closed = { $thing } is already closed.
# $thing: the thing, such as `a sword`
door-already-locked = { $thing } is already locked.
# $thing: the thing, such as `a sword`
door-close-first = { $thing } is open; close it first.
# $thing: the thing, such as `a sword`
door-no-keyhole = { $thing } has no keyhole.
door-no-key = You do not have the key.
open-what = Open what?
open-cannot = You cannot open that.
# $thing: the thing, such as `a sword`
open-done = You open { $thing }.
# $player: the player's name
# $thing: the thing, such as `a sword`
open-seen = { $player } opens { $thing }.
close-what = Close what?
close-cannot = You cannot close that.
# $thing: the thing, such as `a sword`
close-done = You close { $thing }.
# $player: the player's name
# $thing: the thing, such as `a sword`
close-seen = { $player } closes { $thing }.
lock-what = Lock what?
lock-cannot = You cannot lock that.
# $thing: the thing, such as `a sword`
lock-done = You lock { $thing }.
# $player: the player's name
# $thing: the thing, such as `a sword`
lock-seen = { $player } locks { $thing }.
unlock-what = Unlock what?
unlock-cannot = You cannot unlock that.
# $thing: the thing, such as `a sword`
unlock-done = You unlock { $thing }.
# $player: the player's name
# $thing: the thing, such as `a sword`
unlock-seen = { $player } unlocks { $thing }.

## Using

use-what = Use what?
# $thing: the thing, such as `a sword`
use-unknown = You cannot think how to use { $thing }.
use-door = Try open or unlock.

## Speaking

say-what = Say what?
# $text: what is said
say-done = You say, "{ $text }"
# $player: the player's name
# $text: what is said
say-heard = { $player } says, "{ $text }"
say-muted = You have been muted.
emote-what = Emote what?
# $player: the player's name
# $text: what is said
emote-seen = { $player } { $text }
# For text that begins with an apostrophe or a comma.
# $player: the player's name
# $text: what is said
emote-joined = { $player }{ $text }
tell-what = Tell whom what?
# $player: the player's name
# $text: what is said
tell-done = You tell { $player }, "{ $text }"
# $player: the player's name
# $text: what is said
tell-heard = { $player } tells you, "{ $text }"
# $name: the name that was typed
tell-nobody = There is no player called "{ $name }".
# $player: the player's name
tell-absent = { $player } is not in the game.
# $player: the player's name
tell-ignored = { $player } is not listening to you.
# $player: the player's name
tell-kept = { $player } has lost the connection, and will see it on coming back.
# $player: the player's name
tell-not-kept = { $player } has lost the connection, and no more tells can be kept for them.
# $count: how many
who-heading = { $count } in the game:
# $player: the player's name
# $role: builder, wizard or admin
who-staff =
    { $role ->
        [builder] { $player } (builder)
        [wizard] { $player } (wizard)
       *[admin] { $player } (admin)
    }
# $player: the player's name, with any role
# $byline: their field byline, such as a title
who-byline = { $player } - { $byline }
talk-what = Talk to whom?
# $partner: who is spoken to
talk-to-player = Use say or tell to speak to { $partner }.
# $partner: who is spoken to
talk-silent = { $partner } has nothing to say.
talk-ended = You end the conversation.
talk-not-started = You are not in a conversation.

## The menu of a thing that is clicked

menu-look = Look
menu-look-around = Look around
menu-exits = Exits
menu-who = Who
menu-help = Help
menu-recall = Recall
menu-quit = Quit
menu-talk = Talk
menu-tell = Tell…
menu-invite = Invite to party
menu-get = Take
# $thing: the thing, such as `a sword`
menu-get-from = Take { $thing }
menu-get-all = Take everything out
menu-drop = Drop
# $thing: the thing, such as `a sword`
menu-put = Put in { $thing }
# $thing: the thing, such as `a sword`
menu-give = Give to { $thing }
menu-open = Open
menu-close = Close
menu-unlock = Unlock
