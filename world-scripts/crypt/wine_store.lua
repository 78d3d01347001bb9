set_short("The wine store")
set_long("The racks are empty. Some very old footprints leave less steadily than they came.")

add_item("racks", "Kept for holy days, of which there were evidently a great many.")
add_item("footprints", "They try the wall twice before finding the door.")

add_landmark("hiding_place")
