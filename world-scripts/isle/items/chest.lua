-- A locked container.
set_name("chest", {"sea chest"})
set_short("a sea chest")
set_long("It has an iron lock. The key went wherever the keeper's boat did.")
set_fields{container = true, fixed = true, closed = true, locked = true, key = full_path("iron_key")}

add_object("spyglass", {respawn = 900})

-- Runs on the holder when something is taken out.
function left_inv(item, to) after(60, "slam") end

function slam()
  this():set("closed", true)
  this():set("locked", true)
  emit("The lid of the sea chest falls, and the lock clicks.")
end
