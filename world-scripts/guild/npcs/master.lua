-- Nested menus are nested loops: going back a level is leaving a function.
inherit("/town/lib/townsfolk")
set_name("master", {"guild master", "guildmaster", "woman"})
set_short("the guild master")
set_long("She wears the badges of eleven trades, and clinks. #{link talk master}Talk#{/link} to her about a job, or have her \z
  #{link train}train#{/link} you and hear you #{link practice}practice#{/link}.")
set_fields{teaches = true, trains = true}

local HOUSES = {
  {name = "The House of Wax", jobs = {
    {name = "dipper", about = "You will never again be quite clean, or quite in the dark."},
    {name = "beekeeper", about = "Forty thousand colleagues, all armed."}}},
  {name = "The House of Water", jobs = {
    {name = "pilot", about = "You ride the ferry free, and may criticise the rowing."},
    {name = "eeler", about = "A hard job to keep hold of."}}},
  {name = "The House of the Watch", jobs = {
    {name = "lamplighter", about = "Up the ladder at dusk, and down it by one means or another."},
    {name = "warden", about = "The town's whole defence.", level = 3}}},
}

-- Gives the entry that was chosen, or nil for "Back".
local function choose(question, entries)
  local labels = {}
  for n, entry in ipairs(entries) do labels[n] = entry.name:gsub("^%l", string.upper) end
  table.insert(labels, "Back")
  return entries[self.askMenu(question, labels)]
end

local function enrol(player, job)
  self.say(job.about)
  if player.level < (job.level or 1) then return self.say("Come back for that at level " .. job.level .. ".") end
  if not self.askYesNo("Shall I put you down as " .. job.name .. "?") then return false end
  self.setJob(job.name)
  gmcp(player, "Guild.Job", {job = job.name}) -- for clients that keep a status window
  self.say("Signed and sealed. You are #h # the " .. job.name .. ".")
  return true
end

local function visit_house(player, house)
  while true do
    local job = choose("Which job?", house.jobs)
    if not job then return false end
    if enrol(player, job) then return true end
  end
end

local function change_job(player)
  while true do
    local house = choose("In which house?", HOUSES)
    if not house then return false end
    if visit_house(player, house) then return true end
  end
end

function on_talk(player)
  while true do
    local pick = self.askMenu("Guild business, #h #?", {"I want a new job.", "What is a job for?", "Goodbye."})
    if pick == 1 and change_job(player) then return end
    if pick == 2 then
      self.say("Your #{link class}class#{/link} is what you are, and is for good. Your job is what people call you. Change it when you like.")
    end
    if pick == 3 then return self.say("Somebody has to.") end
  end
end
