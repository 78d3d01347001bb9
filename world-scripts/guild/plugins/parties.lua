-- Lets a party share its kills and gold, which suits the crypt.
inherit("/std/lib/features/parties")
