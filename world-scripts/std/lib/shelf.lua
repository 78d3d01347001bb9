-- What a shopkeeper has for sale: its prices, its stock, and the words for it.
local rules = require("area_rules")
local shelf = {wares = {}}

function shelf.percent(value, field)
  return math.floor(math.min((tonumber(value) or 0) * 1.0 * this():get(field) / 100, math.maxinteger))
end

-- A shop in a home cannot take gold, so it gives its wares away.
function shelf.price_of(ware, value)
  if not rules.is_real(this()) then return 0 end
  return ware.price or math.max(1, shelf.percent(value, "markup"))
end

-- `state.sold[path]` has the time of each sale that has yet to be made good, so no timer is needed.
function shelf.sales_of(ware)
  state.sold = state.sold or {}
  local sales = state.sold[ware.path] or {}
  while ware.restock and sales[1] and now() >= sales[1] + ware.restock do table.remove(sales, 1) end
  state.sold[ware.path] = sales
  return sales
end

function shelf.left_of(ware)
  return ware.stock and math.max(0, ware.stock - #shelf.sales_of(ware))
end

function shelf.all()
  local found = {}
  for _, ware in ipairs(shelf.wares) do
    local item = blueprint(ware.path)
    if item then found[#found + 1] = {ware = ware, item = item, price = shelf.price_of(ware, item.fields.value)} end
    if not item then print("sells: there is no item at " .. ware.path) end
  end
  return found
end

-- What `match_list` needs of each ware.
function shelf.names(all)
  local names = {}
  for n, each in ipairs(all or shelf.all()) do names[n] = {short = each.item.short, keywords = each.item.keywords} end
  return names
end

-- By its number in the list, or by its name.
function shelf.choose(words)
  local all = shelf.all()
  return all[words:match("^%d+$") and tonumber(words) or match_list(words, shelf.names(all)) or 0]
end

-- The list as a player reads it, or nil if it is empty. Where there are other keepers, its links name this one.
function shelf.listing(shared)
  local lines = {phrase("shop-heading", {keeper = rules.Title(this())})}
  for n, each in ipairs(shelf.all()) do
    local left, line = shelf.left_of(each.ware), "list " .. n .. (shared and " from " .. rules.title(this()) or "")
    lines[n + 1] = phrase(left == 0 and "shop-line-sold-out" or left and "shop-line-limited" or "shop-line", {
      number = ("%3d"):format(n), price = ("%5d"):format(each.price), count = left,
      thing = "#{link " .. line .. "}" .. each.item.short .. "#{/link}#n#k"})
  end
  if #lines > 1 then return table.concat(lines, "\n") end
end

return shelf
