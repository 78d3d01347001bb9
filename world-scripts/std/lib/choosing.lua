-- The command `class`. A plugin that adds to its own copy of /std/lib/classes can offer it again with those.
local rules = require("rules")
local classes = require("classes")

local function class_name(class)
  return phrase("class-name", {class = tostring(class)})
end

-- The spaces that fill a column after the text.
local function padding(text, width)
  return (" "):rep(width - (utf8.len(text) or #text))
end

local function class_called(typed)
  if classes[typed:lower()] then return typed:lower() end
  for _, class in ipairs(rules.keys(classes)) do
    if is_among(typed, {tostring(class), class_name(class)}) then return class end
    if is_among(typed, phrase_words("words-class-" .. class)) then return class end
  end
end

local function choose(player, rest)
  local chosen, current = class_called(rest), player:get("class")
  if chosen then
    if not self.exchange{expect = {class = false}, set = {class = chosen}} then
      return tell(player, phrase("class-already", {class = class_name(current)}))
    end
    tell(player, phrase("class-chosen", {class = class_name(chosen)}))
    fire("class", player)
    return
  end
  local lines, all = {phrase(rest == "" and "class-list" or "class-unknown")}, rules.keys(classes)
  for _, class in ipairs(all) do
    local name = class_name(class)
    local shown = current and name or ("#{link class %s}%s#{/link}"):format(class, name)
    lines[#lines + 1] = "  " .. shown .. padding(name, 8) .. " " .. (classes[class].about or "")
  end
  lines[#lines + 1] = phrase(current and "class-current" or "class-choose", {class = class_name(current or all[1])})
  tell(player, table.concat(lines, "\n"))
end

return {choose = choose, class_name = class_name, padding = padding}
