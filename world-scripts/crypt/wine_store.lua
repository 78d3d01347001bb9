set_short("The wine store")
set_long("The racks are empty. Some very old footprints leave less steadily than they came.")

add_landmark("hiding_place")
