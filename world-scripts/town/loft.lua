-- Keeps what players write.
set_short("The inn's loft")
set_long("Four beds huddle around the warm chimney. On a stand under the skylight lies a guest book, which you can \z
  #{link read book}read#{/link} or #{link sign book}sign#{/link}.")
set_fields{safe = true}

add_exit("down", "inn")

add_item("beds", {"chimney"}, "A good place to #{link rest}rest#{/link}, though anywhere quiet will do. To #{link sleep}sleep#{/link} mends you twice as fast.")
add_item("skylight", "It lets in the sky, a drop at a time.")
add_item("book", {"guest book", "stand"}, "You can #{link read book}read#{/link} it, or #{link sign book}sign#{/link} it. \z
  The last page is for anyone who cares to #{link compose}compose#{/link} a verse.")

local MOST_LINES = 10

add_action("read", nil, function(ob)
  tell(ob, table.concat({"The guest book says:", "  Kept awake by chewing. - A pedlar", table.unpack(state.lines or {})}, "\n"))
  if state.verse then tell(ob, "On the last page, by " .. state.poet .. ":\n" .. state.verse) end
end)

add_action("sign", nil, function(ob)
  if is_muted(ob) then return tell(ob, "The pen has run dry.") end
  -- What a player types is always plain text, so it is safe to keep and to show.
  local words = self.askText("What do you write?", "Slept well.", 1, 70)
  state.lines = state.lines or {}
  table.insert(state.lines, "  " .. words .. " - " .. ob.name)
  if #state.lines > MOST_LINES then table.remove(state.lines, 1) end
  tell(ob, "You blot the page.")
end)

add_action("compose", nil, function(ob)
  if is_muted(ob) then return tell(ob, "The pen has run dry.") end
  -- Several lines, in whatever editor the player has. The poet finds their own verse there, to improve on.
  local verse = self.askLines("What is your verse?", state.poet == ob.name and state.verse or nil)
  if not verse:find("%S") then return tell(ob, "The muse is out.") end
  state.verse, state.poet = verse, ob.name
  tell(ob, "You blot the page.")
end)
