inherit("/std/lib/features/trade")
