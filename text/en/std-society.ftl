### Mail, boards, the bank, trade, auctions, leaderboards and profiles.

## Shared by mail, boards, the bank, trade and auctions

words-order-list = list, more
words-order-read = read, show, look
words-order-take = take, get, collect, open
words-order-remove = remove, delete
words-order-reply = reply, answer
words-order-send = send, write
words-order-post = post, write
words-order-add = add, offer, put
words-order-accept = accept, confirm, yes
words-order-cancel = cancel, stop
words-order-deposit = deposit
words-order-withdraw = withdraw
words-order-sell = sell
words-order-bid = bid
words-order-buy = buy, buyout
words-order-buyout = buyout
words-order-search = search, find
words-order-mine = mine
words-order-clear = clear, none
words-order-and = and
# $usage: how the command is typed
society-usage = Type: { $usage }
society-fighting = Not in the middle of a fight.
# $room: the room's title
society-elsewhere = That is done elsewhere: { $room }.
society-closed = That is not open to you.
society-depot = A depot
# $count: how many
# $lines: how many lines
society-too-long = That is too long. Keep it to { $count } bytes and { $lines } lines.
society-blank = You wrote nothing, so nothing is sent.
# $count: how many
society-flood = You may write { $count } of those an hour. Try again later.
goods-what = Name some gold or things, as in: sword and 30 gold
# $most: the greatest amount
goods-amount = Name a whole amount of gold, from 1 to { $most }.
# $amount: an amount of gold
goods-short = You have only { $amount } gold.
# $count: how many
goods-too-many = That is more than { $count } things, with all that they hold.
goods-builders = A thing from a builder's home can only be given by hand, even one inside something else.
# $thing: the thing that is inside
# $box: an area's container
goods-unpack = First take { $thing } out of { $box }.
# $thing: the thing
# $area: the name of the granted area that it comes from
goods-of-area = { $thing } ({ $area })
# $thing: the thing's name
goods-bound = You cannot part with { $thing } that way.
goods-nothing = nothing
# $thing: the thing's name
# $count: how many
goods-several = { $thing } (x{ $count })
# $thing: the thing's name
# $count: how many
goods-and-more = { $thing } and { $count } more
# $thing: the thing's name
# $goods: a list of gold and things
goods-holding = { $thing } (holding { $goods })
# $thing: the thing's name
goods-shut = { $thing } (shut, contents unseen)
# $reason: why the swap failed
goods-failed =
    { $reason ->
        [gold] You do not have that much gold.
        [full] There is no room for all that, so nothing has moved.
       *[other] Something has changed or cannot be moved, so nothing has.
    }

## Mail

words-command-mail = mail
mail-usage = mail [PLAYER [TEXT | with THINGS] | read N | take N | reply N | delete N]
mail-help = Lists your letters, or writes to anyone, in the game or not. For a parcel: mail ann with sword and 30 gold. One that is not taken in 14 days goes back.
mail-menu = Write a letter
mail-none = You have no letters. To write one: #email PLAYER#n
# $player: the other player's name
mail-compose = Write your letter to { $player }.
# $player: the other player's name
mail-sent = Your letter to { $player } is sent.
# $player: the other player's name
mail-full = { $player } has no room for another letter from you.
# $player: the other player's name
# $number: its number
mail-arrived = A letter has come from { $player }: { LINK("mail read", "mail read", $number) } { $number }
# $number: its number
# $player: the other player's name
# $date: when it was written
mail-heading = #eLetter { $number }, from { $player }, { $date }#n
# $goods: a list of gold and things
# $number: its number
mail-parcel = With it comes a parcel: { $goods }. { LINK("mail take", "mail take", $number) } { $number }
# $number: its number
mail-choices = { LINK("mail reply", "mail reply", $number) } { $number }, { LINK("mail delete", "mail delete", $number) } { $number }
mail-which = There is no such letter. Name one by its number, which { LINK("mail") } shows.
mail-no-parcel = There is no parcel with that letter.
# $number: its number
mail-take-first = Take its parcel first: { LINK("mail take", "mail take", $number) } { $number }
# $number: its number
mail-deleted = Letter { $number } is thrown away.
# $player: the other player's name
mail-returned = Your parcel for { $player } was not taken, and has come back to you.
# $count: how many
mail-waiting =
    { $count ->
        [one] A letter is waiting for you: { LINK("mail") }
       *[other] { $count } letters are waiting for you: { LINK("mail") }
    }
# $state: new, read or parcel
# $number: its number
# $player: the other player's name
# $opening: its first words
mail-line =
    { $state ->
        [parcel] { LINK($number, "mail read", $number) }. { $player } (parcel): { $opening }
        [new] { LINK($number, "mail read", $number) }. { $player } (new): { $opening }
       *[read] { LINK($number, "mail read", $number) }. { $player }: { $opening }
    }

## Boards

words-command-board = board
board-usage = board [read N | post [TEXT] | remove N | more N]
board-help = Lists the posts on the board, newest first. You may remove your own.
board-menu = Read the board
board-none-here = There is no board to post on here.
# $board: the board's name
board-empty = There are no posts to show on the { $board } board. To write one: { LINK("board post") }
# How a board's name is shown.
# $board: the name that its room gives it
board-name =
    { $board ->
        [general] general
       *[other] { $board }
    }
# $board: the board's name
board-title = #eThe { $board } board#n
# $number: its number
# $date: when it was written
# $player: the other player's name
# $opening: its first words
board-line = { LINK($number, "board read", $number) }. { $date } { $player }: { $opening }
# $number: its number
board-more = Older posts: { LINK("board more", "board more", $number) } { $number }
# $number: its number
# $player: the other player's name
# $date: when it was written
board-heading = #ePost { $number }, by { $player }, { $date }#n
board-which = There is no such post. { LINK("board") } lists them by number.
board-compose = Write your post. Its first line is its subject.
# $number: its number
board-posted = You pin up post { $number }.
# $number: its number
board-removed = Post { $number } is taken down.
board-not-yours = That post is not yours.
board-staff-only = Only the staff post on this board.

## The bank

words-command-bank = bank
words-command-deposit = deposit
words-command-withdraw = withdraw
bank-usage = bank
bank-help = Shows what the bank holds for you. See deposit and withdraw.
deposit-usage = deposit AMOUNT | THINGS | all gold
deposit-help = Puts gold or things in the bank, where death cannot touch them.
withdraw-usage = withdraw AMOUNT | THINGS | all
withdraw-help = Takes gold or things out of the bank.
bank-menu = Deposit
bank-empty = The bank holds nothing for you.
# $goods: a list of gold and things
bank-holds = The bank holds for you: { $goods }.
# $amount: an amount of gold
bank-short = The bank holds only { $amount } gold for you.
bank-not-held = The bank holds no such thing for you.
# $count: how many
bank-full = The bank keeps at most { $count } things for you.

## Trade

words-command-trade = trade
trade-usage = trade [PLAYER | add THINGS | remove THINGS | accept | cancel]
trade-help = Swaps gold and things with a player who is here. Nothing moves until both accept the same offers.
trade-menu = Trade
trade-none = You are not trading. To begin: #etrade PLAYER#n
trade-hint = To offer something: #etrade add THINGS#n
trade-players-only = You can trade only with another player.
# $player: the other player's name
trade-busy = You are trading with { $player }. To stop: { LINK("trade cancel") }
# $player: the other player's name
trade-other-busy = { $player } is trading with someone else.
# $player: the other player's name
trade-invited = You ask { $player } to trade.
# $player: the other player's name
trade-invitation = { $player } would like to trade with you: { LINK("trade with", "trade with", $player) } { $player }
# $player: the other player's name
trade-begun = You are trading with { $player }. Offer gold or things with #etrade add#n.
# $mine: the reader's offer
# $player: the other player's name
# $theirs: the other's offer
# $round: which version of the offers this is
trade-table =
    You offer: { $mine }
    { $player } offers: { $theirs }
    { LINK("trade accept", "trade accept", $round) } or { LINK("trade cancel") }
trade-not-offered = You have not offered that.
trade-voided = An offer has changed, so both must accept again.
trade-just-changed = The offers have just changed. Read them, and accept again.
# $player: the other player's name
trade-waiting = You accept, and wait for { $player }.
# $player: the other player's name
# $round: which version of the offers this is
trade-accepted = { $player } accepts. To agree: { LINK("trade accept", "trade accept", $round) }
# $reason: why the swap failed
trade-failed =
    { $reason ->
        [full] One of you has no room for it all. Nothing has moved.
       *[other] An offer cannot be handed over as it was shown. Nothing has moved.
    }
# $outcome: how it ended
trade-ended =
    { $outcome ->
        [done] The trade is done.
        [apart] The trade is off, since you are no longer together.
       *[other] The trade is off.
    }

## Auctions

words-command-auction = auction
words-command-bid = bid
auction-usage = auction [N | search WORDS | mine | sell THINGS for PRICE [buyout PRICE] | buy N | cancel N]
auction-help = Lists the lots, or puts one up. What you win or earn comes to you, in the game or not. See bid.
bid-usage = bid LOT [AMOUNT]
bid-help = Bids for a lot; with no amount, the least that will do. You pay at once, and are repaid if you are outbid.
auction-none = There are no lots to show.
# $lot: the lot's number
# $thing: the thing's name
# $player: the other player's name
# $left: the time left
# $bid: the standing bid, or 0
# $least: the least next bid
# $buyout: the price that ends the auction, or 0
auction-line = { LINK($lot, "auction", $lot) }. { $thing }, from { $player }, { $left } left: { $bid ->
        [0] no bids
       *[other] { $bid } bid
      }. { LINK("bid", "bid", $lot, $least) } { $lot } { $least }{ $buyout ->
        [0] {""}
       *[other] , or { LINK("auction buy", "auction buy", $lot) } { $lot } for { $buyout }
      }
# $count: how many
auction-hours = { $count } h
# $count: how many
auction-minutes = { $count } min
# $lot: the lot's number
auction-more = More lots: { LINK("auction more", "auction more", $lot) } { $lot }
auction-no-lot = There is no such lot open. { LINK("auction") } lists them by number.
auction-terms = Name things and a price, as in: auction sell sword for 50 buyout 200
auction-low-buyout = The buyout cannot be less than the first bid.
# $lot: the lot's number
auction-no-buyout = That lot goes to the highest bidder: { LINK("bid", "bid", $lot) } { $lot }
# $count: how many
auction-too-many = You may have { $count } lots up at once.
# $lot: the lot's number
# $thing: the thing's name
auction-opened = Lot { $lot } is up: { $thing }.
auction-own = That lot is your own.
auction-not-yours = That lot is not yours.
auction-has-bid = Someone has bid, so the lot must stay.
auction-leading = Yours is already the highest bid.
# $amount: an amount of gold
auction-too-low = You must bid at least { $amount }.
auction-delayed = An earlier bid has yet to be repaid. Try again later.
# $amount: an amount of gold
# $thing: the thing's name
auction-bid-done = You bid { $amount } for { $thing }.
# $news: what has happened
# $lot: the lot's number
# $thing: the thing's name
# $amount: an amount of gold
auction-news =
    { $news ->
        [sold] Your lot { $lot }, { $thing }, has sold for { $amount } gold.
        [won] You have won lot { $lot }, { $thing }, for { $amount } gold.
        [outbid] You are outbid on lot { $lot }, { $thing }. Your gold comes back.
        [void] Lot { $lot }, { $thing }, has perished. Your gold comes back.
       *[unsold] Your lot { $lot }, { $thing }, has closed unsold.
    }

## Leaderboards

words-command-leaderboard = leaderboard
leaderboard-usage = leaderboard [NAME]
leaderboard-help = Shows the ten who lead.
# $title: the title
leaderboard-title = #eLeaders in { $title }#n
# $place: the position
# $player: the other player's name
# $score: the score
leaderboard-line = { $place }. { $player }: { $score }
# $score: the score
leaderboard-own = You have { $score }.
leaderboard-empty = Nobody yet.
# $title: the title
leaderboard-link = { LINK($title, "leaderboard", $title) }
# $links: a link to each
leaderboard-list = Leaderboards: { $links }.
# $name: the leaderboard's name in scripts
leaderboard-name =
    { $name ->
        [experience] experience
        [kills] kills
       *[other] { $name }
    }

## Descriptions, titles and pronouns

words-command-description = description
words-command-title = title
words-command-pronouns = pronouns
description-usage = description [TEXT | clear]
description-help = Sets what others see when they look at you. Alone, it opens an editor.
description-menu = Describe yourself
description-compose = Describe yourself.
title-usage = title [TEXT | clear]
title-help = Sets the words that follow your name in who.
# $title: the title
title-is = Your title is: { $title }
title-none = You have no title. To take one: #etitle TEXT#n
# $count: how many
title-too-long = A title has at most { $count } characters.
# $title: the title
# $pronouns: the pronouns, as shown
title-with-pronouns = { $title } ({ $pronouns })
pronouns-usage = pronouns he | she | they | it | clear
pronouns-help = Sets how the game refers to you.
pronouns-choose = Choose { LINK("pronouns he") }, { LINK("pronouns she") }, { LINK("pronouns they") } or { LINK("pronouns it") }.
words-pronouns-he = he, him
words-pronouns-she = she, her
words-pronouns-they = they, them
words-pronouns-it = it, its
profile-set = Done. To see it: { LINK("look me") }
profile-cleared = It is cleared.
profile-not-yours = You can clear only your own, so type nothing after that word.
# $set: he, she, they or it
pronouns-label =
    { $set ->
        [he] he/him
        [she] she/her
        [it] it/its
       *[they] they/them
    }
# The words for they, them, their, theirs and themself, in that order.
# $set: he, she, they or it
pronouns-forms =
    { $set ->
        [he] he, him, his, his, himself
        [she] she, her, her, hers, herself
        [it] it, it, its, its, itself
       *[they] they, them, their, theirs, themself
    }
