-- Other games' words for the commands here, and pages of help for the words that have no counterpart.
local function synonym(verb, meaning, help)
  command(verb, {minor = true, help = help}, function(_, rest) instead(meaning .. " " .. rest) end)
end

-- The catalogue has help for these.
for verb, meaning in pairs{read = "look", gossip = "chat", shout = "chat", ooc = "chat", idea = "bug", murder = "kill"} do
  synonym(verb, meaning)
end

for verb, meaning in pairs{commands = "help", worth = "score", count = "who", whois = "who"} do
  command(verb, {minor = true}, function() instead(meaning) end)
end

for verb, meaning in pairs{exa = "look", st = "stand", sit = "rest", note = "board", junk = "sacrifice", tap = "sacrifice",
                           bs = "backstab", yell = "chat", grats = "chat", question = "newbie", answer = "newbie",
                           pmote = "emote", ["."] = "chat", [","] = "emote", [";"] = "gtell"} do
  synonym(verb, meaning, phrase("same-as", {verb = meaning}))
end

-- A player who types the name of a page is pointed to it.
add_help("prompt")
add_help{"habits", "afk", "areas", "auction", "auto", "autoall", "autoassist", "autoexit", "autolist", "autosplit", "brief",
         "cgossip", "channels", "clan", "combine", "compact", "deaf", "delete", "disarm", "envenom", "gain", "guild", "music", "news",
         "nofollow", "noloot", "nosummon", "notes", "order", "pose", "quiet", "quote", "rent", "replay", "rescue", "show",
         "story", "surrender"}
