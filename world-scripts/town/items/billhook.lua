set_name("billhook", {"hook", "weapon"})
set_short("a hedger's billhook")
set_long("It has laid forty miles of hedge, and would welcome a change.")
set_fields{type = "weapon", slot = "weapon", damage = "1d6+2", value = 45}
