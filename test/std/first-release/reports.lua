-- Keeps `bug` and `typo` reports. No exit leads here, so only wizards can come, by `goto`.
local MOST, MOST_EACH = 250, 20
local PAGE = 20

set_short("The reports office")

local function page(from)
  local reports, lines = state.reports or {}, {}
  for n = from, math.min(#reports, from + PAGE - 1) do
    local r = reports[n]
    lines[#lines + 1] = ("%d. %s %s from %s at %s: %s"):format(r.number, r.date, r.kind, r.by.name, r.where, r.text)
  end
  if #reports >= from + PAGE then lines[#lines + 1] = "Type #epage " .. (from // PAGE + 2) .. "#n for more." end
  return lines[1] and table.concat(lines, "\n") .. "\nType #eresolve NUMBER#n to remove one." or "There are no reports."
end

function long() return page(1) end

add_action("page", nil, function(wizard, rest)
  local n = math.tointeger(tonumber(rest)) or 1
  tell(wizard, page((math.max(1, math.min(n, MOST)) - 1) * PAGE + 1))
end)

add_action("resolve", nil, function(wizard, rest)
  for n, report in ipairs(state.reports or {}) do
    if report.number == tonumber(rest) then
      table.remove(state.reports, n)
      return tell(wizard, "Report " .. report.number .. " is resolved.")
    end
  end
  tell(wizard, "There is no report with that number.")
end)

function exports.file(kind, by, where, text)
  state.reports = state.reports or {}
  local theirs = 0
  for _, report in ipairs(state.reports) do
    if report.by == by then theirs = theirs + 1 end
  end
  if theirs >= MOST_EACH then return false, "You have " .. MOST_EACH .. " reports waiting. Please let the wizards catch up." end
  if #state.reports >= MOST then return false, "The wizards have too many reports to take another. Please try later." end
  state.count = (state.count or 0) + 1
  table.insert(state.reports, {number = state.count, date = os.date("%Y-%m-%d"), kind = kind, by = by, where = where, text = text})
  print(kind .. " from " .. by.name .. " at " .. where .. ": " .. text)
  return true
end
