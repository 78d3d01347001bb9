inherit("/std/lib/channel")
