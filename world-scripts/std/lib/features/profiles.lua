-- `description`, `title` and `pronouns`, which others see at `look` and `who`.
local orders = require("../society/orders")
local pronouns = require("../pronouns")
local writing = require("../society/writing")

local LONGEST_TITLE, LONGEST_DESCRIPTION = 40, 1000

-- `who` shows the field `byline`.
local function sign(player)
  local title, set = player:get("profile_title"), player:get("pronoun_set")
  local label = set and phrase("pronouns-label", {set = set})
  player:set("byline", title and label and phrase("title-with-pronouns", {title = title, pronouns = label}) or title or label)
end

local function keep(player, field, text)
  if text and is_muted(player) then return tell(player, phrase("social-muted")) end
  player:set(field, text)
  sign(player)
  tell(player, phrase(text and "profile-set" or "profile-cleared"))
end

-- Staff clear another's with `title clear NAME`.
local function clearing(field)
  return function(player, name)
    if name == "" then return keep(player, field, nil) end
    local role, other = role_of(player), find_player(name)
    if role ~= "wizard" and role ~= "admin" then return tell(player, phrase("profile-not-yours")) end
    if not other then return tell(player, phrase("ignore-unknown")) end
    other:set(field, nil)
    sign(other)
    print(("%s cleared the %s of %s"):format(player.name, field, other.name))
    tell(player, phrase("profile-cleared"))
  end
end

orders.command("title", orders.choose({clear = clearing("profile_title")}, function(player, text)
  if text == "" then
    local title = player:get("profile_title")
    return tell(player, title and phrase("title-is", {title = title}) or phrase("title-none"))
  end
  if (utf8.len(text) or #text) > LONGEST_TITLE then return tell(player, phrase("title-too-long", {count = LONGEST_TITLE})) end
  keep(player, "profile_title", text)
end))

orders.command("description", orders.choose({clear = clearing("profile_text")}, function(player, text)
  if is_muted(player) then return tell(player, phrase("social-muted")) end
  if text == "" or not writing.fits(text, LONGEST_DESCRIPTION) then
    text = writing.compose(phrase("description-compose"), text ~= "" and text or player:get("profile_text"), LONGEST_DESCRIPTION)
  end
  keep(player, "profile_text", text)
end))

orders.command("pronouns", orders.choose({clear = clearing("pronoun_set")}, function(player, words)
  for _, set in ipairs(pronouns.SETS) do
    if is_among(words:match("^[^/%s,]*"), phrase_words("words-pronouns-" .. set)) then return keep(player, "pronoun_set", set) end
  end
  tell(player, phrase("pronouns-choose"))
end))

on("looked_at", function(viewer, player)
  if not player or player.kind ~= "player" then return end
  if (viewer:cache("ignoring") or {})[player] or player ~= viewer and is_muted(player) then return end
  local byline, text = player:get("byline"), player:get("profile_text")
  if byline then tell(viewer, phrase("who-byline", {player = player.name, byline = byline})) end
  if text then tell(viewer, writing.quoted(text)) end
end)

add_menu("description", function(player, thing) return thing == player and phrase("description-menu") end)
