local channels = require("../lib/channels")

channels.add("/std/channels/chat", "The channel for talk with everyone in the game.")
channels.add("/std/channels/newbie", "The channel for newcomers' questions.")
