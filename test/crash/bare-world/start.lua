set_short("The start")
