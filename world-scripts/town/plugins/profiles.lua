inherit("/std/lib/features/profiles")
