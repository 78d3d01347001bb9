set_name("drippings", {"lump", "grease"})
set_short("a lump of drippings")
set_long("With a bundle of rushes from the fen, it would make rushlights. See #{link recipes}recipes#{/link}.")
set_fields{type = "material"}
