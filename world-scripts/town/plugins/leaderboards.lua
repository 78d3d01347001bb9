inherit("/std/lib/features/leaderboards")
