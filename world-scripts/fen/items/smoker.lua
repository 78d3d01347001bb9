set_name("smoker", {"bee smoker"})
set_short("a bee smoker")
set_long("A tin can with bellows. Carry it, and you can #egather#n honeycomb.")
