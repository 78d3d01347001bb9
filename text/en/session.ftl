## Logging in

# The first thing that a client is shown. It may be a drawing of several indented lines. In a drawing, write ## for #,
# { "{" } and { "}" } for braces, and { "" } before a line that begins with . or * or [.
# $world: the world's name
banner = #eWelcome to { $world }.#n
login-help =
    Type your name to log in, or a new name to sign up.
    In one line: #econnect NAME PASSWORD#n or #ecreate NAME PASSWORD#n. To leave: #equit#n.
    With a screen reader, type: #edisplay reader on#n
words-login-connect = connect
words-login-create = create

# A space is added after each of these prompts.
login-ask-name = Name:
login-ask-password = Password:
# $name: the name that was typed
login-ask-sign-up = Nobody is called { $name } yet. Sign up with that name? (yes/no)
login-ask-new-password = Choose a password:
login-ask-password-again = Repeat the password:

login-button-back = Back
login-button-yes = Yes
login-button-no = No
login-yes-or-no = Answer yes or no.
# $name: the name that was typed
login-no-account = There is no account named { $name }. To sign up: #ecreate { $name } PASSWORD#n
# $name: the account
login-password-wrong = Wrong password for { $name }.
login-password-retry = Try again, or press Enter to give another name.
login-passwords-differ = The two passwords differ.
# $name: the account
login-banned = { $name } is banned.
# $name: the account
# $reason: what the wizard wrote
login-banned-because = { $name } is banned: { $reason }
login-address-banned = Your address is banned.
# $reason: what the wizard wrote
login-address-banned-because = Your address is banned: { $reason }
# $time: a date and time
login-ban-ends = The ban ends at { $time } UTC.
login-deleted = Your account has been deleted.
# In place of login-help, while sign-ups are closed.
login-help-closed =
    Type your name to log in. Sign-ups are closed.
    In one line: #econnect NAME PASSWORD#n. To leave: #equit#n.
    With a screen reader, type: #edisplay reader on#n
login-sign-ups-closed = Sign-ups are closed.
login-no-account-closed = There is no account with that name, and sign-ups are closed.
login-invitation-needed = To sign up, you need an invitation from the staff.
login-ask-invitation = Invitation code:
login-invitation-wrong = That is not an invitation, or it has been used or has run out.
login-fault = The server had a fault. Try again.
login-not-attached = You could not be brought into the world. Log in again to retry.
login-too-slow = You took too long to log in.
# $seconds: how long to wait
login-too-often = Too many logins from your address. Try again in { $seconds } s.
login-goodbye = Goodbye.
login-needed = Log in first.

## Logging in by GMCP

login-gmcp-busy = You are already logged in, or logging in.
login-gmcp-no-account = There is no account with that name.
# $name: the account
login-gmcp-failed = Could not log in as { $name }.

## Names and passwords that are refused

account-name-invalid = A name is 2 to 20 letters, with no spaces or digits.
account-name-invisible = A name cannot hold invisible characters. Type it again, rather than paste it.
account-name-variant = A name needs ordinary letters, not wide, narrow, raised, joined or decorated forms of them.
account-name-mixed = A name must be written in one script, such as Latin, Cyrillic or Japanese.
# $name: the name that was typed
# $other: the account that it is like
account-name-accents = { $name } differs from the name { $other } only in its accents. Choose another.
# $name: the name that was typed
# $other: the account that it is like
account-name-alike = { $name } looks too much like the name { $other }, though its letters differ. Choose another.
# $name: the name that was typed
account-name-reserved = "{ $name }" has a meaning in the game. Choose another name.
# $name: the account that has it
account-name-taken = The name { $name } is taken. Choose another.
# $least: the shortest length
account-password-short = A password needs at least { $least } characters.
# $name: the new name
account-renamed = You are now called { $name }. Use that name to log in.
# What scripts get for the name of a deleted player.
account-deleted-name = (deleted)
account-password-controls = A password is one line, with no control codes.

## The connection

connection-server-full = The server is full. Try again later.
connection-too-many = Too many connections from your address. Close one first.
connection-closed = The connection is closed.
connection-line-too-long = That line was too long, so it was ignored.
connection-output-skipped = Some output was skipped, because your client was not reading it.
# $reason: the engine's account of what went wrong, in English
connection-unfinished = That did not finish: { $reason }

## Stops and outages

server-stopping = The server is stopping. Everything has been saved.
server-not-gateway = This node takes no players. Connect to a gateway.
server-dropped = This server lost its place in the cluster. Nothing that you have seen is lost. Connect again.
server-paused-unsaved = The world is paused, because it cannot be saved just now. Nothing that you have seen is lost.
server-paused-apart = The world is paused, because its servers cannot reach one another just now. Nothing is lost.
server-paused-restarting = The world is paused, because it is being restarted. What you type will be done when it is back.
server-resumed = The world is running again.

## The pager

# A space is added after it.
pager-prompt = More (Enter, or q to stop)
pager-button-more = More
pager-button-stop = Stop
words-pager-stop = q

## Display settings

words-display-colour = colour, color
words-display-width = width
words-display-prompt = prompt
words-display-paging = paging
words-display-reader = reader, screenreader, screen reader, screen-reader
words-display-on = on, yes
words-display-off = off, no
words-display-auto = auto, default

display-name-colour = colour
display-name-width = width
display-name-prompt = prompt
display-name-paging = paging
display-name-reader = reader

display-choices-colour = on, off or auto
display-choices-width = a number from 20 to 500, off or auto
display-choices-prompt = up to 80 characters such as { "{hp}/{maxhp}" }>, off or auto
display-choices-paging = a number of lines from 5 to 200, on or off
display-choices-reader = on, off or auto

display-value-on = on
display-value-off = off
display-value-auto = auto

# $setting: its name
# $value: what the player chose
# $choices: what it may be
display-line = #e{ $setting }#n: { $value }. It takes { $choices }.
# $setting: its name
# $value: what it is for this client
# $choices: what it may be
display-line-auto = #e{ $setting }#n: auto, now { $value }. It takes { $choices }.
display-how = To change one, type for instance: #edisplay reader on#n
# $setting: its name
# $value: what the player chose
display-changed = Display { $setting } is now { $value }.
display-unknown = The display settings are colour, width, prompt, paging and reader. Type display.
# $setting: its name
# $choices: what it may be
display-bad-value = After display { $setting }, type { $choices }.
