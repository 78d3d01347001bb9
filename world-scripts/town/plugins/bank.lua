-- One line turns a feature of /std on. Its settings are globals, which the lines after it may change.
inherit("/std/lib/features/bank")
rooms = {"/town/store"}
