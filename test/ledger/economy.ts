// A small world in which gold comes, goes and changes hands in every way, and the lines that bots type in it.

export const TRADERS = ["Ann", "Bob", "Cat", "Dan"];

export const ECONOMY = {
  "/start": `
    add_object("/cave/items/chest")
    local function other(name) for _, ob in ipairs(contents()) do if ob.name == name then return ob end end end
    local function any(path) for _, ob in ipairs(contents()) do if ob.path == path then return ob end end end
    add_action("mine", nil, function() self.exchange(7, "/cave/items/gem", 1) end)
    add_action("sell", nil, function() self.exchange(3, "/cave/items/gem", -1) end)
    add_action("tithe", nil, function(ob) pcall(ob.add, ob, "gold", -5) end)
    add_action("reset", nil, function(ob) ob:set("gold", 40) end)
    add_action("pay", nil, function(ob, name)
      local payee = other(name) or any("/cave/npcs/troll")
      if payee then swap(ob, {gold = 4}, payee, {}) end
    end)
    add_action("summon", nil, function() clone("/cave/npcs/troll") end)
    add_action("bribe", nil, function()
      local troll = any("/cave/npcs/troll")
      if troll then pcall(troll.add, troll, "gold", 2) end
    end)
    add_action("banish", nil, function()
      local troll = any("/cave/npcs/troll")
      if troll then destroy(troll) end
    end)
    add_action("spill", nil, function() local coins = clone("/std/items/coins") pcall(coins.set, coins, "gold", 6) end)`,
  "/cave/items/gem": 'set_name("gem") set_short("a gem")',
  "/cave/items/chest": 'set_name("chest") set_short("a chest") set_fields{container = true, fixed = true, gold = 11}',
  "/cave/npcs/troll": 'set_name("troll") set_short("a troll") set_fields{gold = 9}',
  "/std/lib/player": "set_fields{gold = 100}",
};

export function startingGold(id: string): number {
  return id.startsWith("player:") ? 100 : id.includes("troll") ? 9 : id.includes("chest") ? 11 : 0;
}

export function anyLine(random: () => number): string {
  const pick = (items) => items[Math.floor(random() * items.length)];
  const other = pick([...TRADERS, "troll"]);
  return pick([
    ...["mine", "sell", "tithe", "reset", "summon", "bribe", "banish", "spill", "get coins", "drop gem", "get gem"],
    ...["put gem in chest", "get gem from chest", `give gem to ${other}`, `give 3 gold to ${other}`, `pay ${other}`],
  ]);
}

/** Until `going` says to stop, or the connection closes. */
export async function trade(client, random: () => number, going: () => boolean): Promise<void> {
  try {
    while (going()) {
      const word = `ping${Math.floor(random() * 1e9)}`;
      client.send(`${anyLine(random)}\r\n${word}`);
      await client.expect(new RegExp(`"${word}"|That did not finish|That is taking a long time`), 60_000);
    }
  } catch (error) {
    if (!/^The connection closed/.test(error.message)) throw error;
  }
}
