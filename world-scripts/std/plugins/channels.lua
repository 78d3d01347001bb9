local channels = require("../lib/channels")

-- These words are for a world's own copy of that library, which may not look in the catalogue.
channels.add("/std/channels/chat", "The channel for talk with everyone in the game.", {in_catalogue = true})
channels.add("/std/channels/newbie", "The channel for newcomers' questions.", {in_catalogue = true})
