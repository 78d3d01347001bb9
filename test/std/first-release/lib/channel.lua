-- A channel: a room that nobody enters, and so one actor with a well-known path.
-- Everything said passes through it, so all hear the same order. It is named after its file.
local NAME = this().path:match("[^/]+$")
local KEPT = 20

set_short("The " .. NAME .. " channel")

function can_enter() return false, "That is a channel, not a place." end

-- Everyone listens, but for the set of players in `state.off`.
function exports.tune(player, listening)
  state.off = state.off or {}
  state.off[player] = not listening or nil
end

-- `deaf` is a set of players who ignore the talker.
function exports.post(talker, words, deaf)
  local text = "#d[" .. NAME .. "]#k " .. talker.name .. ": " .. words
  state.history = state.history or {}
  table.insert(state.history, {talker = talker, text = os.date("%H:%M ") .. text})
  if #state.history > KEPT then table.remove(state.history, 1) end

  exports.tune(talker, true)
  deaf = deaf or {}
  for player in pairs(state.off) do deaf[player] = true end
  announce(NAME, talker.name, text, deaf)
end

-- `ignored` is a set of talkers to leave out.
function exports.history(ignored)
  local lines = {}
  for _, line in ipairs(state.history or {}) do
    if not (ignored and ignored[line.talker]) then lines[#lines + 1] = line.text end
  end
  return lines
end
