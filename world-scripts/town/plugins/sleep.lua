inherit("/std/lib/features/sleep")
