-- Players' reports. Wizards read them with `goto /std/reports`.
local LONGEST = 500

local function reporter(kind)
  return function(player, rest)
    if rest == "" then return tell(player, "Say what is wrong: " .. kind .. " TEXT") end
    if #rest > LONGEST then return tell(player, "A report is at most " .. LONGEST .. " bytes long.") end
    local filed, why = call("/std/reports", "file", kind, player, environment().path, rest)
    tell(player, filed and "Thank you. Your report has gone to the wizards." or why)
  end
end

command("bug", {usage = "bug TEXT", help = "Tells the wizards that something is broken, and where you stand."}, reporter("bug"))
command("typo", {usage = "typo TEXT", help = "Tells the wizards of a mistake in the text, and where you stand."}, reporter("typo"))
