inherit("/std/lib/features/repeating")
