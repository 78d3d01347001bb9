inherit("/std/lib/features/running")
