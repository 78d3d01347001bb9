inherit("/std/lib/features/boards")
everywhere = nil -- so there is a board only where a room names one, as the inn does
