-- Gestures in a world's own words. The plugin that inherits this declares each with `gesture(verb, sentences)`.
needs_edition(2, {"/std/plugins/socials"})
local rules = require("../rules")

local VIEWS = {done = true, seen = true, done_to = true, seen_to = true, received = true, done_self = true,
               seen_self = true, missing = true}
local verbs = {}

local function fill(sentence, player, target)
  local function word(who, form)
    if not who then return end
    return form == "" and rules.title(who) or require("../pronouns").of(who)[form]
  end
  local filled = sentence:gsub("{(%l+) ?(%l*)}", function(name, form)
    return word(name == "player" and player or name == "target" and target, form)
  end)
  return rules.Title{short = filled .. "."}
end

local function view_of(viewer, player, target)
  if not target then return viewer == player and "done" or "seen" end
  if target == player then return viewer == player and "done_self" or "seen_self" end
  return viewer == player and "done_to" or viewer == target and "received" or "seen_to"
end

local function perform(sentences, player, rest)
  local read, target = parse("[at|to SOMEONE]", sentences.done_to and rest or "", player)
  if not read then return decline(sentences.missing and fill(sentences.missing, player) or target) end
  if is_muted(player) then return tell(player, phrase("social-muted")) end
  if target == player and not sentences.done_self then target = nil end
  if not target and not sentences.done then return decline(phrase("gesture-at-whom")) end
  local deaf, filled = player:cache("ignored_by") or {}, {}
  for _, ob in ipairs(environment():contents()) do
    local view = view_of(ob, player, target)
    if ob.kind == "player" and sentences[view] and not deaf[ob] then
      filled[view] = filled[view] or fill(sentences[view], player, target)
      tell(ob, filled[view])
    end
  end
end

function gesture(verb, sentences)
  for view in pairs(sentences) do
    if not VIEWS[view] then error(("gesture: there is no %s; use %s"):format(view, table.concat(rules.keys(VIEWS), ", ")), 2) end
  end
  verbs[#verbs + 1] = verb
  local options = {minor = true, usage = phrase("social-usage", {verb = verb}), help = phrase("social-help")}
  command(verb, options, function(player, rest) return perform(sentences, player, rest) end)
end

on("socials_listed", function(player) tell(player, table.concat(verbs, ", ")) end)
