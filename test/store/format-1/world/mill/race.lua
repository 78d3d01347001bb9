set_short("Mill race")
add_exit("out", "yard")
add_action("sound", nil, function(ob) tell(ob, "Depth: " .. instance():get("depth") .. ".") end)
