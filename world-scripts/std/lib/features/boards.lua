-- `board`: posts are rows of a collection, with keys that put the newest first.
local orders = require("../society/orders")
local records = require("../society/records")
local rules = require("../area_rules")
local writing = require("../society/writing")

everywhere = "general" -- the board of a room that has no field `board`; nil for none

local KEPT, PAGE, MOST_AN_HOUR = 10000, 15, 10
local posts = collection("std_posts")

local function key_of(board, number)
  return records.key(board.id, math.maxinteger - number)
end

-- Makes a handler that is also given the board of the room.
local function at_board(handler)
  return function(player, words)
    local room = environment()
    local name = rules.counts(room) and room:get("board") or everywhere
    if type(name) ~= "string" then return decline(phrase("board-none-here")) end
    local closed = rules.counts(room) and room:get("staff_board")
    return handler(player, {name = phrase("board-name", {board = name}), id = (name:gsub(" ", "_")), closed = closed}, words)
  end
end

local function is_staff(player)
  local role = role_of(player)
  return role == "wizard" or role == "admin"
end

local list = at_board(function(player, board, words)
  local before = orders.number(words)
  local rows = posts:list{prefix = board.id .. " ", after = before and key_of(board, before), limit = PAGE + 1}
  if not rows[1] then return tell(player, phrase("board-empty", {board = board.name})) end
  local lines, ignored = {phrase("board-title", {board = board.name})}, player:cache("ignoring") or {}
  for n = 1, math.min(#rows, PAGE) do
    local post = rows[n].value
    if not ignored[post.by] then
      lines[#lines + 1] = phrase("board-line", {
        number = post.number, player = post.by.name, date = writing.date(post.time), opening = writing.opening(post.text),
      })
    end
  end
  if #rows > PAGE then lines[#lines + 1] = phrase("board-more", {number = rows[PAGE].value.number}) end
  tell(player, table.concat(lines, "\n"))
end)

local function on_post(handler)
  return at_board(function(player, board, words)
    local key = orders.number(words) and key_of(board, orders.number(words))
    local post = key and posts:get(key)
    if not post then return tell(player, phrase("board-which")) end
    handler(player, post, key)
  end)
end

local read = on_post(function(player, post)
  local heading = phrase("board-heading", {number = post.number, player = post.by.name, date = writing.date(post.time)})
  tell(player, heading .. "\n" .. writing.quoted(post.text))
end)

local remove = on_post(function(player, post, key)
  if post.by ~= player and not is_staff(player) then return tell(player, phrase("board-not-yours")) end
  posts:set(key, nil)
  if post.by ~= player then print(("%s removed the post %s by %s"):format(player.name, key, post.by.name)) end
  tell(player, phrase("board-removed", {number = post.number}))
end)

local function pin(player, board, text)
  local number = records.next("posts " .. board.id)
  posts:set(key_of(board, number), {number = number, by = player, text = text, time = os.time()})
  if number > KEPT then
    local old = posts:list{prefix = board.id .. " ", after = key_of(board, number - KEPT + 1), limit = 5}
    for _, row in ipairs(old) do posts:set(row.key, nil) end
  end
  return number
end

local write = at_board(function(player, board, text)
  local function obstacle()
    if board.closed and not is_staff(player) then return phrase("board-staff-only") end
    return writing.obstacle(player, "posts_made", MOST_AN_HOUR)
  end
  if not obstacle() and (text == "" or not writing.fits(text)) then text = writing.compose(phrase("board-compose"), text) end
  if not text then return tell(player, phrase("society-blank")) end
  local refusal = obstacle()
  if refusal then return tell(player, refusal) end
  writing.count(player, "posts_made")
  tell(player, phrase("board-posted", {number = pin(player, board, text)}))
end)

orders.command("board", orders.choose({list = list, read = read, post = write, remove = remove}, function(player, rest)
  if rest == "" then return list(player, "") end
  if orders.number(rest) then return read(player, rest) end
  return orders.usage("board")
end), {"boards"})

add_menu("board", function(_, thing)
  return thing.kind == "room" and rules.counts(thing) and thing:get("board") and phrase("board-menu")
end)

on("account_deleted", function(_, player)
  records.each(posts, "", function(post, key)
    if post.by == player then posts:set(key, nil) end
  end)
end)
