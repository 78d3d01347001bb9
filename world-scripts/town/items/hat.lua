set_name("hat")
set_short("a ratcatcher's hat")
set_long("Tall, stiff, and nibbled around the brim. #eWear#n it with pride.")
set_fields{type = "armor", slot = "head", armor = 6, value = 16}
