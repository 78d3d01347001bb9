-- Patterns: typed lines are trimmed, split, matched against a grammar, censored and put into a template.
local LINES = {
  "  give 25 gold coins to the old beggar ",
  "put 2.sword in the wooden chest",
  "say Darn it, has anyone seen my {red}lucky{/} boots?",
  "cast 'magic missile' at goblin",
  "tell Alice meet me at the north gate at 10:30",
  "look",
}
local GRAMMAR = {
  "^give (%d+) (.-) to (.+)$",
  "^put (%d*)%.?(%a+) in (.+)$",
  "^cast '([^']+)'%s*a?t?%s*(%a*)$",
  "^tell (%u%l+) (.+)$",
  "^say (.+)$",
}
local SMALL_WORDS = {the = true, a = true, to = true, at = true, ["in"] = true}
local RUDE = {Darn = "****", goblin = "g*****"}

local function understand(line)
  local text = line:match("^%s*(.-)%s*$"):gsub("{[%a/]*}", "")
  local words = {}
  for word in text:lower():gmatch("[%w']+") do
    if not SMALL_WORDS[word] then words[#words + 1] = word end
  end
  for _, rule in ipairs(GRAMMAR) do
    local first, second = text:match(rule)
    if first then
      local fields = {verb = words[1], what = (second or first):gsub("%a+", RUDE)}
      local echo = ("You $verb: $what."):gsub("%$(%w+)", function(name) return fields[name] end)
      return #words + #echo + (text:find("%d+:%d%d") or 0)
    end
  end
  return text:find("look", 1, true) or 0
end

return function()
  local total = 0
  for i = 1, 2400 do total = total + understand(LINES[i % #LINES + 1]) end
  return total
end
