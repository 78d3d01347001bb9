-- Dialogs written as state machines, as on OdinMS-style servers:
--
--   inherit("/std/lib/odin")
--   function start() status = 0; cm.sendYesNo("Shall we begin?") end
--   function action(mode, type, selection) ... cm.dispose() end
--
-- A cm.send function does not wait. What it sends is asked once start() or
-- action() has returned, and the answer is the next call of action().
-- Globals assigned in them belong to that player's conversation alone.

cm = {}

-- The `type` that action() is given.
local PAGE, YES_NO, TEXT, NUMBER, MENU = 0, 1, 2, 3, 4

-- Lets each function be called as cm.f(...) or cm:f(...).
local function define(name, fn)
  cm[name] = function(first, ...)
    local talk = odin_talk
    if not talk then error("cm." .. name .. " works only in start() and action()", 2) end
    if first == cm then return fn(talk, ...) end
    return fn(talk, first, ...)
  end
end

-- `ask` gives the mode and the selection.
local function sender(name, kind, ask)
  define(name, function(talk, text, ...)
    local extra = table.pack(...)
    if talk.question then self.say(talk.question.text) end
    talk.question = {kind = kind, text = text, ask = function() return ask(talk, text, table.unpack(extra, 1, extra.n)) end}
  end)
end

local function page(_, text)
  self.sayNext(text)
  return 1
end

sender("sendOk", PAGE, page)
sender("sendNext", PAGE, page)
sender("sendNextPrev", PAGE, function(_, text) return self.sayNext(text, {back = true}) and 1 or 0 end)
sender("sendYesNo", YES_NO, function(_, text) return self.askYesNo(text) and 1 or 0 end)
sender("sendSimple", MENU, function(_, text) return 1, self.askMenu(text) end)
sender("sendGetNumber", NUMBER, function(_, text, default, min, max) return 1, self.askNumber(text, default, min, max) end)
sender("sendGetText", TEXT, function(talk, text)
  talk.text = self.askText(text)
  return 1
end)

define("getText", function(talk) return talk.text end)
define("gainItem", function(_, item, count) return self.exchange(0, item, count or 1) end)
define("changeJob", function(_, job) self.setJob(job) end)
define("dispose", function(talk) talk.disposed = true end)

function on_talk(player)
  local talk = {}
  -- Assigned during on_talk, so each conversation has its own.
  odin_talk = talk

  finally(function()
    if talk.asking and action then action(-1, talk.asking.kind, -1) end
  end)

  start()
  while talk.question and not talk.disposed do
    talk.asking, talk.question = talk.question, nil
    local kind = talk.asking.kind
    local mode, selection = talk.asking.ask()
    talk.asking = nil
    if action then action(mode, kind, selection or -1) end
  end
  -- The usual last words are sendOk() and then dispose().
  if talk.question then self.say(talk.question.text) end
end
