inherit("/std/lib/features/auction")
rooms = {"/town/store"}
