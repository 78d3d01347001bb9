-- The wax hole is always dark, and the heron's pool at night. Other rooms outdoors are `lit`, for the sake of newcomers.
inherit("/std/lib/features/darkness")
