### The browser page's own controls. These are plain text: colours and links in them are dropped.

## The connection

page-link-connecting = Connecting…
page-link-lost = Reconnecting…
page-link-ended = Disconnected
page-link-stalled = Not answering…
page-link-lost-note = The connection was lost.
page-reconnect = Connect again
# $reason: one of the next three entries
page-not-sent = Not sent. { $reason }
page-no-connection = There is no connection to the server.
page-no-answer = The server is not answering.
# $kilobytes: the most that the server takes
page-too-long = That is too long to send. The server takes { $kilobytes } KB at a time.
page-kept-on-the-way = Still on the way:
page-kept-lost = May not have arrived:
page-kept-empty-line = Enter
page-kept-send = Send again
page-kept-discard = Discard

## The forms for an account

page-log-in = Log in
page-sign-up = New character
page-create = Create
page-to-log-in = I have a character
page-name = Name
page-name-rule = One word, with no spaces
page-name-prompt = Name:
page-invitation = Invitation code
page-password = Password
page-password-again = Password again
page-password-change = Change password
page-password-current = Current password
page-password-new = New password
page-password-new-again = New password again
page-passwords-differ = The two passwords differ.
page-password-cut-off = Password entry was cut off. Press Enter.
page-continue = Continue

## The story and the controls under it

page-game = Game
page-story = Story
page-needs-javascript = This page needs JavaScript. A MUD client or telnet works without it.
page-new-text = New text below
page-fills-input = Puts the command in the input box
page-command = Command
page-type-here = or type here
page-send = Send
page-leave-line-editor = Leave the line editor first: it would take that as text.
page-here = Here
page-this-room = This room
# $count: how many things are left out of a list
page-things-more = and { NUMBER($count) } more
page-menu = Menu
page-choices = Choices
page-number = Number
page-number-less = Less
page-number-more = More
page-number-ok = OK
page-lines = Your text
page-lines-send = Done
page-lines-leave = Leave
page-lines-first = Finish or leave your text first.
page-exits = Exits
# $direction: the way that the door bars
page-exit-closed = { $direction } (closed)
# $direction: the way that the door bars
page-exit-unlock = unlock { $direction }

## The sidebar

page-status = Status
page-player = Player
page-clock = Time left
page-panels = Panels
page-pack = Pack
page-pack-empty = You are carrying nothing.

## The map

page-map = Map
# $room: where the player is
page-map-around = Map around { $room }
# $direction: an exit
# $room: where it leads
page-map-exit = { $direction }: { $room }
# $direction: an exit
page-map-exit-unexplored = { $direction }: unexplored
# The map leaves these off the start of a room's name, to save space.
page-map-articles = the, a, an
page-walk-hurt = You stop: you have been hurt.
page-walk-astray = You stop: this is not the way that you meant to come.
page-walk-no-way = You stop: you know no way there from here.
# $direction: the exit that was tried
page-walk-blocked = You stop: you could not go { $direction }.

## The party

page-party = Party
# $count: how many invitations are waiting
page-party-invited = { page-party }, { $count } invited
# It follows the leader's name.
page-party-leads = leads
page-party-away = away
# $name: who sent the invitation
page-party-join = Join { $name }
page-party-leave = Leave the party
page-party-none = You are on your own. To invite someone, choose their name when you meet.

## Chat

page-chat = Chat
# $count: how many lines are unread
page-chat-unread = { page-chat }, { $count } unread
page-chat-new = New:
page-chat-all = all
page-chat-tells = tells
page-chat-empty = Tells and channels are kept here.
# $name: who sent the last tell
page-chat-reply-to = Reply to { $name }…
# $channel: the channel's name
page-chat-reply-on = Reply on { $channel }…
