set_short("The founder's tomb")
set_long("A stone woman lies with a stone dog at her feet. The dog has been patted smooth.")

add_landmark("hiding_place")
