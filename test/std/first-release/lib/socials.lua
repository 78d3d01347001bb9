-- The gestures of the socials plugin. For others, put a std/lib/socials.lua in your world.
-- Each has what you do, what others see you do, and the word that comes before a target.
return {
  applaud = {"applaud", "applauds", ""},
  bow = {"bow", "bows", "to"},
  cheer = {"cheer", "cheers", "for"},
  comfort = {"offer comfort", "offers comfort", "to"},
  dance = {"dance", "dances", "with"},
  frown = {"frown", "frowns", "at"},
  grin = {"grin", "grins", "at"},
  laugh = {"laugh", "laughs", "with"},
  nod = {"nod", "nods", "to"},
  salute = {"salute", "salutes", ""},
  shrug = {"shrug", "shrugs", "at"},
  sigh = {"sigh", "sighs", "at"},
  smile = {"smile", "smiles", "at"},
  thank = {"give thanks", "gives thanks", "to"},
  wave = {"wave", "waves", "to"},
  wink = {"wink", "winks", "at"},
}
