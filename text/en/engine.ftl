## Moving

move-no-exit = You cannot go that way.
move-where = Go where?
# $direction: the exit, as it is shown
# $room: where it leads
exits-open = { $direction }: { $room }
# $direction: the exit, as it is shown
# $door: the door's name
exits-closed = { $direction }: a closed { $door }
# $direction: the exit, as it is shown
exits-unbuilt = { $direction }: not built yet
# $name: who moves
move-leaves = { $name } leaves.
# $name: who moves
# $way: the direction, in English
# $direction: the direction, as it is shown
move-leaves-towards = { $way ->
    [in] { $name } goes in.
    [out] { $name } goes out.
   *[other] { $name } leaves { $direction }.
  }
# $name: who moves
# $exit: the name of an exit that is not one of the usual directions
move-leaves-by = { $name } leaves by the { $exit }.
# $name: who moves
move-arrives = { $name } arrives.
# $name: who moves
# $way: the direction that they come from, in English
# $direction: that direction, as it is shown
move-arrives-from = { $way ->
    [in] { $name } arrives.
    [out] { $name } arrives.
    [up] { $name } arrives from above.
    [down] { $name } arrives from below.
   *[other] { $name } arrives from the { $direction }.
  }
move-room = A room cannot be moved.
move-not-from-here = That way is not from here.
move-unbuilt = That way is not built yet.
move-out-of-instance = That way leads out of this instance.
move-player-outside-room = A player can only be in a room.
move-into-field-set = That place belongs to a field set.
move-into-itself = Nothing can go inside itself.
move-over-quota = That place cannot open now: its owner has too many things in the world.
move-no-room = There is no room for it.
# $place: its path
move-no-place = There is no such place as { $place }.
# $count: the limit
# $builder: who made them
move-overloaded = Nobody can carry more than { $count } of { $builder }'s things.
move-room-lost = The place where you were no longer exists, so you have been moved.

## Doors in exits

# $door: the door's name
doorway-closed = The { $door } is closed.
# $door: the door's name
doorway-swings-open = The { $door } swings open.
# $door: the door's name
doorway-swings-shut = The { $door } swings shut.
# $door: the door's name
doorway-clicks = The { $door } clicks.

## Field sets and scenarios

instance-private = Only the party that it was made for can be there.
instance-no-way-in = That place belongs to a field set, and has no other way in.
# $time: minutes and seconds, such as 9:05
instance-clock = #eTime left: { $time }#n
instance-timed-out = Time is up.
scenario-waiting = The world is still being set up. Please wait here.
scenario-ready = The world is ready.

## Parties

words-party-invite = invite
words-party-join = join, accept
words-party-leave = leave
# $usage: the entry usage-party
party-usage = Type: { $usage }
# $members: their names
party-members = Your party: { $members }.
# $name: a member
party-member-leader = { $name } (leader)
# $name: a member
party-member-away = { $name } (away)
# $name: a member
party-member-leader-away = { $name } (leader, away)
party-alone = You are on your own. To form a party, type: party invite NAME
party-not-leader = Only your party's leader can invite.
party-none = You are not in a party.
party-leave-done = You leave the party.
party-invite-whom = Invite whom?
# $name: what was typed
party-invite-nobody = Nobody called "{ $name }" is in the game.
party-invite-self = You are always with yourself.
party-invite-member = They are already in your party.
# $name: who was to be invited
party-invite-ignored = { $name } is not listening to you.
# $name: who is invited
party-invite-done = You invite { $name } to your party.
# $name: who invites
# $command: a link to the command that accepts
party-invited = { $name } invites you to a party. To accept, type: { $command }
party-join-uninvited = Nobody has invited you.
# $name: what was typed
party-join-uninvited-by = You have no invitation from "{ $name }".
party-join-already = You are in a party already. First type: { LINK("party leave") }
# $count: the limit
party-join-full = A party has at most { $count } members.
# $name: its leader
party-join-done = You join { $name }'s party.
# $name: who joins
party-join-seen = { $name } joins the party.
# $name: who leaves
# $leader: who leads it now
party-leave-seen = { $name } leaves the party. { $leader } leads it.
# $name: who leaves
party-leave-seen-last = { $name } leaves the party. You are on your own.
party-dropped = You did not come back in time after a restart, so you have left your party.

## Questions that scripts ask

words-question-yes = yes, y, yeah, yep, ok, okay, sure
words-question-no = no, n, nope
words-choice-yes = yes, accept, { odin-accept }
words-choice-no = no, decline, { odin-decline }
words-question-back = p
question-prompt-next = [Enter] >
question-prompt-next-or-back = [Enter, or p to go back] >
question-prompt-yes-no = [yes/no] >
# $count: how many choices there are
question-prompt-menu = [1-{ $count }, or /q] >
# $range: one of the question-range entries
question-prompt-number = [{ $range }] >
# $range: one of the question-range entries
# $default: what Enter alone answers
question-prompt-number-default = [{ $range }, Enter for { $default }] >
question-prompt-text = [your answer, or /q] >
# $default: what Enter alone answers
question-prompt-text-default = [your answer, Enter for { $default }, or /q] >
question-default-hidden = the default
question-range-any = a number
# $min: the least
question-range-min = at least { $min }
# $max: the most
question-range-max = at most { $max }
# $min: the least
# $max: the most
question-range-between = { $min } to { $max }
question-button-next = Next
question-button-back = Back
question-button-yes = Yes
question-button-no = No
question-button-skip = Skip
question-button-leave = Leave
# $default: what Enter alone answers
question-button-default = Use { $default }
question-hint-next = Press Enter to go on, or type /q to stop.
question-hint-yes-no = Please answer yes or no, or type /q to stop.
# $count: how many choices there are
question-hint-menu = Please choose a number from 1 to { $count }, or type /q to stop.
question-several = That fits more than one choice.
question-hint-number = Please give a whole number, or type /q to stop.
# $range: one of the question-range entries
question-hint-number-range = Please give a whole number, { $range }, or type /q to stop.
# $range: one of the question-range entries
question-hint-text = Please give { $range } characters, or type /q to stop.
question-prompt-lines = [a line, or . to end] >
question-button-done = Done
lines-help = Type your lines, then a full stop on a line of its own. .p shows them, .d drops the last, .c clears them and /q gives up.
lines-so-far = So far you have written:
lines-default = A full stop alone keeps this, and whatever you type replaces it:
# $count: how many lines are kept
lines-count = Lines so far: { $count }.
# $count: how many lines are kept
lines-cut = That is too long. Lines kept: { $count }. The rest is left out, up to the full stop.
# $count: how many lines are kept
lines-unsent = Nothing was sent, as not all of it fitted. Lines kept: { $count }. Another full stop sends those.
# $excess: by how many bytes, which is at most as many characters
lines-too-long = That is too long. Shorten it by { $excess } characters.
lines-over = That question is no longer open.
conversation-over = The conversation is over.
conversation-lapsed = The conversation has lapsed.
conversation-cut-short = Your conversation was cut short by a restart.

## Exchanges

# $goods: the gold and the things, between commas
exchange-given = You hand over { $goods }.
# $goods: the gold and the things, between commas
exchange-received = You receive { $goods }.
# $amount: how much
exchange-gold = { $amount } gold

## Builders' things
## A mark is shown without colour. One that leaves out $builder, or adds over 30 characters, is shown in English.

# $thing: what speaks; the whole mark is put in square brackets
# $builder: who made it
mark-text = { $thing }, by { $builder }
# $thing: its name or short description
# $builder: who made it
mark-name = { $thing } (made by { $builder })
# $thing: what was left lying outside its builder's rooms
stray-fades = { $thing } fades away.
# $thing: what the player had left with a builder
stray-handed-back = You get back { $thing }.

## Scripts that refuse or fail

script-refused = Something prevents it.
script-unanswered = That cannot be done just now.
script-failed = Something went wrong. Whoever built this has been told.

## The player's account

missed-heading = While you were away:
display-while-asked = While you are being asked something, type it with a slash: /display
quit-done = Goodbye.
claim-needless = This game already has an admin.
claim-no-code = Type claim and the code that the server printed when it started.
claim-wrong-code = That is not the code.
claim-done = You are now an admin. Type help to see your new commands.
password-change-cancelled = Your password is unchanged.
password-change-cancel = Cancel
password-change-ignored = The rest of that line was ignored. Passwords are asked for one at a time, unseen.
password-change-old = Old password:
password-change-new = New password:
password-change-again = New password again:
password-change-wrong = The old password is wrong, so nothing has changed.
password-change-differ = The new passwords differ, so nothing has changed.
password-change-done = Your password has been changed.
password-change-interrupted = A restart has broken off the change of password. Press Enter, and then begin again.

## What staff do, as players are told of it

# $name: who does it
staff-booted = { $name } has removed you from the game.
# $name: who does it
# $reason: the reason that they gave
staff-booted-because = { $name } has removed you from the game: { $reason }
# $name: who does it
staff-banned = { $name } has banned you.
# $name: who does it
# $reason: the reason that they gave
staff-banned-because = { $name } has banned you: { $reason }
# $name: who does it
staff-muted = { $name } has muted you.
# $name: who does it
staff-unmuted = { $name } has unmuted you.
# $name: who does it
# $text: the announcement
staff-announces = #e{ $name } announces:#n { $text }
# $name: who does it
# $thing: what is cloned
staff-makes = { $name } makes { $thing }.
# $name: who does it
# $role: player, builder, wizard or admin
staff-granted = { $role ->
    [admin] { $name } has made you an admin.
   *[other] { $name } has made you a { $role }.
  }
# $name: the admin's name
# $area: its path, such as `/forest`
staff-area-granted = { $name } has let you build in { $area }. To see its budget, type: areas
# $name: the admin's name
# $area: its path, such as `/forest`
staff-area-revoked = { $name } has taken { $area } away from you.
