-- What a party shares: kills, gold and a channel. The core command `party` forms one.
needs_edition(2, {"/std/lib/creature", "/std/lib/channels", "/std/plugins/combat"})
local rules = require("../rules")

local function here_with(player)
  local present = {}
  for _, member in ipairs(party_of(player)) do
    if member:environment() == environment() then present[#present + 1] = member end
  end
  return present
end

-- Runs in the creature. Each fighter's share goes to their party, so onlookers take nothing from a stranger.
trigger("sharing_kill", function() return true end, function(_, killer, _, kill)
  local reward, parties, party_with = require("../reward"), {}, {}
  for _, share in ipairs(kill.shares) do
    if not party_with[share.player] then
      parties[#parties + 1] = {members = here_with(share.player), xp = 0}
      party_with[share.player] = parties[#parties]
      for _, member in ipairs(parties[#parties].members) do party_with[member] = parties[#parties] end
    end
    party_with[share.player].xp = party_with[share.player].xp + share.xp
  end
  for _, party in ipairs(parties) do reward.pay(reward.divide(party.xp, party.members, killer)) end
end)

local function line_for(member)
  local stats, place = require("../stats"), member:environment()
  if not place then return phrase("party-member-away", {name = member.name}) end
  local about = {player = member.name, mp = member:get("mp") or 0, maxmp = member:get("maxmp") or 0,
                 here = place == environment()}
  for _, key in ipairs{"level", "hp", "maxhp"} do about[key] = stats.get(member, key) end
  return phrase("group-line", about)
end

local function as_party(action, name)
  instead("party " .. phrase_words("words-party-" .. action)[1] .. " " .. name)
end

-- `group NAME` invites, or accepts if that player has just typed the same of this one.
command("group", function(player, rest)
  if rest == "" then
    local lines = {phrase("group-heading")}
    for _, member in ipairs(party_of(player)) do lines[#lines + 1] = "  " .. line_for(member) end
    return tell(player, #lines > 2 and table.concat(lines, "\n") or phrase("party-alone"))
  end
  for _, action in ipairs{"invite", "join", "leave"} do
    if is_among(rest:match("^%S+"), phrase_words("words-party-" .. action)) then return instead("party " .. rest) end
  end
  local read, other = parse("with|to SOMEONE", rest, player)
  if not read or other.kind ~= "player" then other = find_player(rest) end
  if not other then return as_party("invite", rest) end
  if other:environment() and other:attribute("grouping") == player then
    other:set_attribute("grouping", nil)
    return as_party("join", other.name)
  end
  player:set_attribute("grouping", other)
  as_party("invite", other.name)
end)

local function foe_of(friend)
  local foe = friend.kind == "player" and friend:attribute("foe")
  return foe and foe ~= this() and foe:environment() == environment() and foe
end

command("assist", {pattern = "[to SOMEONE]"}, function(player, friend)
  if friend == player then return tell(player, phrase("assist-self")) end
  for _, member in ipairs(friend and {} or here_with(player)) do
    if member ~= player and foe_of(member) then friend = friend or member end
  end
  if not friend then return tell(player, phrase("assist-nobody")) end
  local foe = foe_of(friend)
  if not foe then return tell(player, phrase("assist-needless", {player = rules.Title(friend)})) end
  fire("attack_ordered", player, foe)
end, function(ob) return ob.kind == "player" end)

command("gtell", {aliases = {"gt", "ptell"}}, function(player, rest)
  local members = party_of(player)
  if #members == 1 then return tell(player, phrase("party-none")) end
  if rest == "" then return tell(player, phrase("gtell-what")) end
  local why = require("../channels").why_not(player, rest)
  if why then return tell(player, why) end
  local text = phrase("channel-line", {channel = phrase("gtell-channel"), player = player.name, text = rest})
  local deaf = player:cache("ignored_by") or {}
  for _, member in ipairs(members) do
    if not deaf[member] then tell(member, text) end
  end
end)

-- Each share is one swap, so one that cannot be paid stays in the giver's purse.
command("split", function(player, rest)
  local digits, unit = rest:gsub("(%d),(%d%d%d)", "%1%2"):match("^(%d+)%s*(.*)$")
  local amount = digits and (unit == "" or is_among(unit, phrase_words("words-coins"))) and math.tointeger(tonumber(digits))
  if not amount then return tell(player, phrase("split-what")) end
  local members = here_with(player)
  if #members < 2 then return tell(player, phrase("split-nobody")) end
  if amount > (player:get("gold") or 0) then return tell(player, phrase("split-too-much")) end
  local share, kept = amount // #members, amount
  if share == 0 then return tell(player, phrase("split-too-little", {count = #members})) end
  for _, member in ipairs(members) do
    if member ~= player and swap(player, {gold = share}, member, {}) then kept = kept - share end
  end
  tell(player, phrase("split-done", {amount = amount, kept = kept}))
end)

add_menu("assist", function(player, thing) return thing ~= player and foe_of(thing) and phrase("assist-menu") end)
