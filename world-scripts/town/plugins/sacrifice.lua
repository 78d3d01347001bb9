inherit("/std/lib/features/sacrifice")
