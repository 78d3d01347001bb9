-- What the depots and the commands share in collections.
local records = {}

records.letters = collection("std_letters")
records.lots = collection("std_lots")
local counters, notices = collection("std_counters"), collection("std_notices")
local MOST_NOTICES = 20

-- 1, then 2, and so on. No number is given twice.
function records.next(name)
  return counters:update(name, function(last) return (last or 0) + 1 end)
end

-- A key that sorts by its number among those of one group.
function records.key(group, number)
  return ("%s %010d"):format(group, number)
end

function records.depot(kind, number)
  return ("/std/depots/%s@%d"):format(kind, number)
end

-- Tells the player now, or else at their next login.
function records.notify(player, text)
  if player:environment() then return tell(player, text) end
  if not role_of(player) then return end
  notices:update(player.id, function(texts)
    texts = texts or {}
    texts[#texts + 1] = text
    if #texts > MOST_NOTICES then table.remove(texts, 1) end
    return texts
  end)
end

function records.catch_up(player)
  if not notices:get(player.id) then return end
  local texts
  notices:update(player.id, function(kept) texts = kept end)
  if texts then tell(player, table.concat(texts, "\n")) end
end

-- The account has been deleted.
function records.forget(player)
  notices:set(player.id, nil)
  counters:set("letters " .. player.id, nil)
end

-- Visits each row whose key has the prefix. The pages are short enough for the longest letters and posts.
function records.each(rows, prefix, visit)
  local page = {}
  repeat
    page = rows:list{prefix = prefix, after = page[1] and page[#page].key, limit = 50}
    for _, row in ipairs(page) do visit(row.value, row.key) end
  until not page[1]
end

return records
