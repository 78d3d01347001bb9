-- How a sentence refers to a player or NPC, by its field `pronoun_set`.
local pronouns = {}

pronouns.SETS = {"he", "she", "they", "it"}
local FORMS = {"they", "them", "their", "theirs", "themself"}

-- Gives `set`, which is "they" unless another was chosen, and each form in the world's language.
function pronouns.of(ob)
  local chosen, words = ob:get("pronoun_set"), {set = "they"}
  for _, set in ipairs(pronouns.SETS) do
    if set == chosen then words.set = set end
  end
  local forms = phrase("pronouns-forms", {set = words.set}):gmatch("%s*([^,]+)")
  for _, form in ipairs(FORMS) do words[form] = forms() end
  return words
end

-- Fills in {they}, {them}, {their}, {theirs} and {themself}.
function pronouns.fill(text, ob)
  return (text:gsub("{(the%l+)}", pronouns.of(ob)))
end

return pronouns
