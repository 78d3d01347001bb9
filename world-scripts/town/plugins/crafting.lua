inherit("/std/lib/features/crafting")

recipe{
  makes = "/town/items/rushlight", count = 2, needs = {["/fen/items/rushes"] = 1, ["/town/items/drippings"] = 1},
  at = "/town/dipping_room", xp = 4, starting = "You peel the rushes and draw them through the grease.",
}
