-- `mail`: letters are rows of a collection, and what comes with one waits in a /std/depots/parcel.
local lazy = require("../lazy")
local goods = lazy("/std/lib/society/goods")
local orders = require("../society/orders")
local records = require("../society/records")
local writing = lazy("/std/lib/society/writing")

rooms = nil -- the only rooms where parcels are sent and taken

local MOST, MOST_FROM_ONE, MOST_AN_HOUR = 50, 10, 30
local letters = records.letters

local function inbox(player)
  return letters:list{prefix = player.id .. " ", limit = MOST}
end

local function obstacle_to(player, to)
  if not role_of(to) then return phrase("ignore-unknown") end
  if (player:cache("ignored_by") or {})[to] then return phrase("tell-ignored", {player = to.name}) end
  local rows, mine = inbox(to), 0
  for _, row in ipairs(rows) do
    if row.value.from == player then mine = mine + 1 end
  end
  if #rows >= MOST or mine >= MOST_FROM_ONE then return phrase("mail-full", {player = to.name}) end
  return writing.obstacle(player, "letters_sent", MOST_AN_HOUR)
end

local function post(player, to, text, offer)
  local obstacle = obstacle_to(player, to) or offer and orders.obstacle(player, rooms)
  if obstacle then return false, obstacle end
  local letter = {number = records.next("letters " .. to.id), from = player, text = text, time = os.time()}
  local key = records.key(to.id, letter.number)
  if offer then
    letter.parcel = records.depot("parcel", records.next("parcels"))
    local done, why = call(letter.parcel, "post", key, letter, to, offer)
    if not done then return false, why end
  else
    letters:set(key, letter)
  end
  writing.count(player, "letters_sent")
  tell(to, phrase("mail-arrived", {player = player.name, number = letter.number}))
  return true, phrase("mail-sent", {player = to.name})
end

-- `words` are nothing, a short letter, or `with` and the goods for a parcel.
local function write(player, to, words)
  local first, more = orders.split(words)
  local named = is_among(first, phrase_words("words-link-with")) and more or goods.amount(words, 0) and words
  local obstacle = obstacle_to(player, to) or named and orders.obstacle(player, rooms)
  local offer
  if named and not obstacle then offer, obstacle = goods.carried(player, named) end
  if obstacle then return tell(player, obstacle) end

  local text, draft = not named and words or "", player:attribute("mail_draft")
  if text == "" or not writing.fits(text) then
    local begun = text ~= "" and text or draft and draft.to == to and draft.text or nil
    text = writing.compose(phrase("mail-compose", {player = to.name}), begun)
  end
  if not (text or offer) then return tell(player, phrase("society-blank")) end
  local sent, outcome = lock("mail", function() return post(player, to, text or "", offer) end)
  player:set_attribute("mail_draft", not sent and {to = to, text = text} or nil)
  tell(player, outcome)
end

local function send_to(player, rest)
  if rest == "" then return orders.usage("mail") end
  local name, words = orders.split(rest)
  if is_among(name, phrase_words("words-link-to")) then name, words = orders.split(words) end
  local to = find_player((name:gsub('[",:]', "")))
  if to then return write(player, to, words) end
  local read, things, whom = parse("TEXT to TEXT", rest, player)
  to = read and find_player(whom)
  if not to then return decline(phrase("ignore-unknown")) end
  write(player, to, phrase_words("words-link-with")[1] .. " " .. things)
end

-- Makes a handler for the letter of that number, or with none, for the first that `wanted` accepts.
local function on_letter(handler, wanted)
  return function(player, words)
    local number = orders.number(words)
    for _, row in ipairs(inbox(player)) do
      if row.value.number == number or words == "" and wanted and wanted(row.value) then
        return handler(player, row.value, row.key)
      end
    end
    tell(player, phrase("mail-which"))
  end
end

local read = on_letter(function(player, letter, key)
  local lines = {phrase("mail-heading", {number = letter.number, player = letter.from.name, date = writing.date(letter.time)})}
  if letter.text ~= "" then lines[2] = writing.quoted(letter.text) end
  lines[#lines + 1] = letter.parcel and phrase("mail-parcel", {goods = call(letter.parcel, "describe"), number = letter.number})
    or phrase("mail-choices", {number = letter.number})
  letters:update(key, function(kept)
    if kept then kept.read = true end
    return kept
  end)
  tell(player, table.concat(lines, "\n"))
end, function(letter) return not letter.read end)

local take = on_letter(function(player, letter)
  local why = not letter.parcel and phrase("mail-no-parcel") or orders.obstacle(player, rooms)
    or select(2, call(letter.parcel, "take", player))
  if why then tell(player, why) end
end, function(letter) return letter.parcel end)

local remove = on_letter(function(player, letter, key)
  if letter.parcel then return tell(player, phrase("mail-take-first", {number = letter.number})) end
  letters:set(key, nil)
  tell(player, phrase("mail-deleted", {number = letter.number}))
end)

local reply = on_letter(function(player, letter) write(player, letter.from, "") end)

local function list(player)
  local lines = {}
  for n, row in ipairs(inbox(player)) do
    local letter = row.value
    lines[n] = phrase("mail-line", {
      number = letter.number, player = letter.from.name, opening = writing.opening(letter.text),
      state = letter.parcel and "parcel" or letter.read and "read" or "new",
    })
  end
  tell(player, lines[1] and table.concat(lines, "\n") or phrase("mail-none"))
end

orders.command("mail", orders.choose({list = list, read = read, take = take, remove = remove, reply = reply, send = send_to},
  function(player, rest)
    if rest == "" then return list(player) end
    return (orders.number(rest) and read or send_to)(player, rest)
  end))

add_menu("mail", function(player, thing) return thing.kind == "player" and thing ~= player and phrase("mail-menu") end)

on("login", function(player)
  records.catch_up(player)
  local waiting = 0
  for _, row in ipairs(inbox(player)) do
    if row.value.parcel or not row.value.read then waiting = waiting + 1 end
  end
  if waiting > 0 then tell(player, phrase("mail-waiting", {count = waiting})) end
end)

on("account_deleted", function(_, player)
  records.each(letters, player.id .. " ", function(letter, key)
    if letter.parcel then call(letter.parcel, "review") end
    letters:set(key, nil)
  end)
  records.forget(player)
end)
