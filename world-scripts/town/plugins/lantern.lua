-- `use` does nothing by itself. A trigger claims the cases that it knows, and leaves the rest alone.

trigger("use",
  function(player, target, item) return item:is("~/items/lantern") end,
  function(player, target, item) call(item, "kindle", player) end)

trigger("use_on",
  function(player, target, item) return item:is("~/items/lantern") and target:is("/isle/items/beacon") end,
  function(player, beacon) call(beacon, "kindle", player) end)
