fieldset{rooms = {"~/race"}, exit = "~/yard", time_limit = 3600}
function on_start()
  instance():set("depth", 4)
  clone("~/items/stone", "~/race")
end
