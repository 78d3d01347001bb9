-- Rewards a kill, in the VM of the creature that died.
local rules = require("area_rules")
local stats = require("stats")
local reward = {}

-- Equal shares, and the killer has what is left over.
function reward.divide(xp, players, killer)
  local shares = {}
  for n, player in ipairs(players) do
    shares[n] = {player = player, xp = xp // #players + (player == killer and xp % #players or 0)}
  end
  return shares
end

function reward.pay(shares)
  for _, share in ipairs(shares) do
    stats.award(share.player, share.xp)
    if rules.area(this()) then rules.ask(share.player, "kill") else fire("kill", share.player, this()) end
  end
end

-- Those who fought it share its experience, unless a plugin shares it otherwise.
function reward.kill(killer, foes)
  local shares = reward.divide(math.floor(this():get("xp") or 20 * this():get("level")), foes, killer)
  if not fire("sharing_kill", this(), killer, nil, {shares = shares}) then reward.pay(shares) end
end

return reward
