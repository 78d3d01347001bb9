inherit("/std/lib/features/sleep")

while_asleep.hint, while_asleep.map = true, true -- A newcomer who is lost can ask with their eyes shut.
