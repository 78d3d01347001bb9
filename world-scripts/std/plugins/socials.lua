-- Ready-made gestures: `bow`, `bow to ann`.
-- Edition 2
local rules = require("../lib/rules")
local socials = require("../lib/socials")

local function view_of(viewer, player, target)
  if not target then return viewer == player and "done" or "seen" end
  return viewer == player and "done-to" or viewer == target and "received" or "seen-to"
end

local function sentence(social, view, player, target, pronouns)
  local mine, theirs, link = table.unpack(social)
  local verb = view:find("^done") and mine or theirs
  if verb and target and link ~= "" then verb = verb .. " " .. link end
  if verb and verb:find("{the", 1, true) then verb = require("../lib/pronouns").fill(verb, player) end
  return phrase(social.key or "social-other", {
    view = view, player = player.name, target = target and rules.title(target), verb = verb, pronouns = pronouns,
  })
end

local function gesture(social, player, target)
  if is_muted(player) then return tell(player, phrase("social-muted")) end
  if target == player then target = nil end

  local deaf, sentences = player:cache("ignored_by") or {}, {}
  local pronouns = tostring(player:get("pronoun_set") or "unset")
  for _, ob in ipairs(environment():contents()) do
    local view = view_of(ob, player, target)
    sentences[view] = sentences[view] or sentence(social, view, player, target, pronouns)
    if not deaf[ob] then tell(ob, sentences[view]) end
  end
end

local function add(verb, social)
  local options = social.key and {} or {usage = phrase("social-usage", {verb = verb}), help = phrase("social-help")}
  local link = social[3]:lower()
  if not link:find("[%s%[%]]") then
    options.pattern = "[at|to|before" .. (link ~= "" and "|" .. link or "") .. " SOMEONE]"
    return command(verb, options, function(player, target) gesture(social, player, target) end)
  end
  -- A pattern's links are single words, so one such as "in front of" is taken off first.
  command(verb, options, function(player, rest)
    if rest:lower():find(link .. " ", 1, true) == 1 then rest = rest:sub(#link + 2) end
    local read, target = parse("[at|to SOMEONE]", rest, player)
    if not read then return decline(target) end
    gesture(social, player, target)
  end)
end

for _, verb in ipairs(rules.keys(socials)) do add(verb, socials[verb]) end

command("socials", {pattern = ""}, function(player)
  local verbs = {}
  for verb in pairs(socials) do verbs[phrase_words("words-command-" .. verb)[1] or verb] = true end
  tell(player, phrase("social-list", {verbs = table.concat(rules.keys(verbs), ", ")}))
  fire("socials_listed", player)
end)
