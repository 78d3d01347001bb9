-- The classes. For others, put a std/lib/classes.lua in your world.
-- `hp` is gained with each level, and `skills` are ranks that come free.
return {
  warrior = {about = "hits hard and lasts long", hp = 8, skills = {fighting = 2}},
  rogue = {about = "is seldom where the blow lands", hp = 6, skills = {dodging = 2}},
  monk = {about = "mends quickly", hp = 6, skills = {healing = 2}},
  ranger = {about = "lives off the land", hp = 6, skills = {gathering = 2}},
}
