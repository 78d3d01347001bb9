-- Dawn and dusk are announced in rooms that have the field `outdoors`.
inherit("/std/lib/features/calendar")
