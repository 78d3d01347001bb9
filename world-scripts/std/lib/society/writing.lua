-- What players write for one another.
local writing = {}

local LONGEST = 3000 -- bytes, so that a page of rows fits `limits.page_bytes`
local MOST_LINES = 60

-- Asks until the text is short enough. Gives nil if it is blank.
function writing.compose(question, text, longest)
  longest = longest or LONGEST
  text = self.askLines(question, text)
  while not writing.fits(text, longest) do
    text = self.askLines(phrase("society-too-long", {count = longest, lines = MOST_LINES}), text)
  end
  return text:find("%S") and text or nil
end

function writing.fits(text, longest)
  return #text <= (longest or LONGEST) and select(2, text:gsub("\n", "")) < MOST_LINES
end

-- The start of the first line, for a list.
function writing.opening(text)
  local line = text:match("%S[^\n]*") or ""
  local cut = utf8.len(line) and utf8.len(line) > 50 and utf8.offset(line, 48)
  return cut and line:sub(1, cut - 1) .. "..." or line
end

-- Each line is marked, so that none can pass for the game's own.
function writing.quoted(text)
  return "| " .. text:gsub("\n", "\n| ")
end

function writing.date(time)
  return os.date("%Y-%m-%d", time)
end

-- Why the player may not write now, if so. `allowance` names a count that `writing.count` keeps.
function writing.obstacle(player, allowance, most)
  if is_muted(player) then return phrase("social-muted") end
  local used = allowance and player:cache(allowance)
  if used and used.count >= most then return phrase("society-flood", {count = most}) end
end

-- The count starts again an hour after its first use.
function writing.count(player, allowance)
  local used = player:cache(allowance) or {count = 0, ends = now() + 3600}
  used.count = used.count + 1
  player:set_cache(allowance, used, math.max(1, used.ends - now()))
end

return writing
