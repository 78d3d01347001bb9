inherit("/std/lib/features/mail")
rooms = {"/town/store"}
