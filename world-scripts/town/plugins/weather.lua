inherit("/std/lib/features/weather")
