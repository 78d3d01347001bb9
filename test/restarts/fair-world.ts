// A fair whose scripts take no care over crashes. Each writes in its `state` what it means to do, to compare with what was done.

export const PURSE = 500_000_000;
/** Gifts of gold are typed and not written down, so they are of a size that nothing else adds up to. */
export const GIFT = 1_000_000;
export const GEMS = Array.from({ length: 8 }, (_, n) => `gem${n}`);

/** The objects that run errands for players. Each is in an area of its own, so that a cluster spreads them. */
export const STALLS = {
  smith: "/forge/npcs/smith",
  grocer: "/orchard/npcs/grocer",
  bridge: "/river/bridge",
  broker: "/exchange/npcs/broker",
  teller: "/bank/npcs/teller",
  porter: "/docks/npcs/porter",
  witch: "/hut/npcs/witch",
  warden: "/chapel/npcs/warden",
};

/** The other objects that keep counts. */
export const OTHERS = {
  square: "/start",
  vault: "/cellar/vault",
  quay: "/quay/quay",
  shed: "/shed/shed",
  ringer: "/tower/npcs/ringer",
};

/** A question is labelled `<smith 7 a>` and the end of an errand `<smith 7 done>`. A number asked for is the ticket's. */
const COUNTING = `
  function count(what, n)
    state[what] = (state[what] or 0) + (n or 1)
    return state[what]
  end
  exports.count = count
  function exports.counts() return state end
  function exports.is_serving(player) return (state["serving " .. player.name] or 0) > 0 end

  function errand(player, work)
    local ticket = count("begun")
    local label = ("<%s %d %%s>"):format(this().path:match("%w+$"), ticket)
    count("serving " .. player.name)
    local is_finished = false
    finally(function()
      count("finally")
      count("serving " .. player.name, -1)
      assert(is_finished, label:format("was broken off for " .. player.name))
    end)
    local verdict, reason = work(label, ticket)
    is_finished = true
    tell(player, label:format("done"))
    return verdict, reason
  end

  function charge(player, gold)
    count("gold " .. player.name, -gold)
    assert(self.exchange(-gold))
  end

  function pause() sleep(math.random(60) / 1000) end

  function entered_inv(ob) count("in " .. ob.path) end
  function left_inv(ob) count("out " .. ob.path) end`;

const counting = (script: string) => `inherit("/fair/lib/counting") ${script}`;
const npc = (name: string, script: string) => counting(`set_name("${name}") ${script}`);

export const FAIR = {
  "/fair/lib/counting": COUNTING,
  "/std/lib/player": counting(`set_fields{gold = ${PURSE}}`),
  "/start": counting(`
    add_exit("north", "${STALLS.bridge}")
    ${Object.values(STALLS)
      .filter((path) => path.includes("/npcs/"))
      .map((path) => `add_object("${path}")`)
      .join(" ")}
    add_object("${OTHERS.ringer}")
    function on_create()
      for n = 0, ${GEMS.length - 1} do clone("/mine/items/gem" .. n) end
    end`),
  ...Object.fromEntries(
    GEMS.map((gem) => [
      `/mine/items/${gem}`,
      counting(`set_name("${gem}", "gem") function on_moved() count("moved") end`),
    ]),
  ),

  "/armoury/items/sword": 'set_name("sword")',
  [STALLS.smith]: npc(
    "smith",
    `function on_talk(player)
      errand(player, function(label, ticket)
        mark = self.askNumber(label:format("a") .. " Which number?")
        if not self.askYesNo(label:format("b") .. " For 30 gold?") then return end
        count("swords " .. player.name)
        charge(player, 30)
        pause()
        assert(self.exchange(0, "/armoury/items/sword", 1))
        assert(mark == ticket)
      end)
    end`,
  ),

  "/trees/items/apple": 'set_name("apple")',
  [STALLS.grocer]: npc(
    "grocer",
    `function on_talk(player)
      errand(player, function()
        count("apples " .. player.name)
        clone("/trees/items/apple", player)
      end)
    end
    function on_given(apple, giver)
      return errand(giver, function(label)
        if not self.askYesNo(label:format("a") .. " May I keep it?") then return false end
        count("apples " .. giver.name, -1)
        pause()
        assert(destroy(apple))
        charge(giver, -5)
      end)
    end`,
  ),

  [STALLS.bridge]: counting(`
    add_exit("south", "/start")
    function can_enter(player)
      return errand(player, function(label)
        if not self.askYesNo(label:format("a") .. " Pay the toll?") then return false, "Then stay." end
        count("tolls")
        count("serving " .. player.name)
        charge(player, 2)
        pause()
        return true
      end)
    end
    function entered_inv(player, from)
      if from.name == "nowhere" then return end
      count("crossings")
      count("serving " .. player.name, -1)
    end`),

  [STALLS.broker]: npc(
    "broker",
    `add_action("barter", nil, function(seller, name)
      errand(seller, function(label, ticket)
        local buyer, gem, price = find_player(name), match("gem", seller), ticket % 7 + 1
        if not gem or not self.askYesNo(label:format("a") .. " Sell it?") then return end
        if swap(seller, {items = {gem}}, buyer, {gold = price}) then
          count("gold " .. seller.name, price)
          count("gold " .. buyer.name, -price)
        end
      end)
    end)`,
  ),

  [STALLS.teller]: npc(
    "teller",
    `function on_talk(player)
      errand(player, function(label, ticket)
        count("deposits " .. player.name)
        charge(player, 1)
        assert(call("/office/desk", "deposit", player, label) == ticket)
      end)
    end`,
  ),
  "/office/desk": `
    function exports.deposit(player, label)
      local number = call("/archive/desk", "ask", label)
      call("${OTHERS.vault}", "deposit", player.name)
      return number
    end`,
  "/archive/desk": 'function exports.ask(label) return self.askNumber(label:format("a") .. " Which number?") end',
  [OTHERS.vault]: counting(`
    function exports.deposit(name)
      lock("door", function()
        local before = state.deposits or 0
        collection("accounts"):update(name, function(sum) return (sum or 0) + 1 end)
        pause()
        state.deposits = before + 1
      end)
    end`),

  [OTHERS.quay]: counting('add_exit("east", "/shed/shed")'),
  [OTHERS.shed]: counting('function can_enter() pause() count("asked") return true end'),
  "/stable/npcs/mule": `
    function on_create() send("${STALLS.porter}", "count", "created") end
    function on_moved(from, direction) if direction then call("${STALLS.porter}", "count", "walked") end end
    function exports.walk() return go("east") end`,
  "/cargo/items/crate": "",
  [STALLS.porter]: npc(
    "porter",
    `function on_talk(player)
      errand(player, function()
        local mule = clone("/stable/npcs/mule", "${OTHERS.quay}")
        local crate = clone("/cargo/items/crate", "${OTHERS.quay}")
        assert(move(crate, "${OTHERS.shed}"))
        assert(call(mule, "walk"))
      end)
    end`,
  ),

  "/cauldron/items/potion": `
    set_name("potion")
    add_action("drink", "potion", function(player)
      if not destroy(this()) then return end
      sleep(0.03)
      player:add("vigour", 1)
      call("${STALLS.witch}", "count", "potions " .. player.name, -1)
    end)`,
  [STALLS.witch]: npc(
    "witch",
    `function on_talk(player)
      errand(player, function()
        count("potions " .. player.name)
        count("brewed " .. player.name)
        count("gold " .. player.name, -3)
        assert(self.exchange(-3, "/cauldron/items/potion", 1))
      end)
    end`,
  ),

  "/belfry/belfry": "",
  [OTHERS.ringer]: npc(
    "ringer",
    `function on_create()
      count("created")
      for peal = 1, math.maxinteger do
        assert(find("/belfry/belfry"):add("peals", 1) == peal)
        assert(count("peals") == peal)
        pause()
      end
    end`,
  ),

  [STALLS.warden]: npc(
    "warden",
    `function on_talk(player)
      errand(player, function(label)
        if not self.askYesNo(label:format("a") .. " Go down for 10 gold?") then return end
        count("fees")
        count("gold " .. player.name, 25)
        charge(player, 10)
        assert(enter_fieldset("/crypt/fieldsets/crypt", player))
      end)
    end`,
  ),
  "/crypt/items/relic": 'set_name("relic")',
  "/crypt/stairs": `
    add_exit("out", "/start")
    add_action("pray", nil, function() instance():close() end)`,
  "/crypt/fieldsets/crypt": `
    fieldset{rooms = {"~/stairs"}, exit = "/start", time_limit = 600}
    local function note(hook) call("${STALLS.warden}", "count", hook) end
    function on_start()
      clone("~/items/relic", "~/stairs")
      note("on_start")
    end
    function on_enter() note("on_enter") end
    function on_leave(player)
      player:add("gold", 25)
      note("on_leave")
    end
    function on_close() note("on_close") end`,

  "/fair/plugins/questions": `
    local KEEPERS = {${Object.entries({ ...STALLS, ...OTHERS }).map(([name, path]) => `${name} = "${path}"`)}}

    command("standing", function(player, rest)
      local stall, mark = rest:match("(%w+) (%d+)")
      local serving = call(find(KEEPERS[stall]), "is_serving", player)
      tell(player, ("Standing %s: %s in %s."):format(mark, serving and "served" or "free", environment().path))
    end)

    local function stock(ob)
      local held = {}
      for _, thing in ipairs(ob:contents()) do held[thing.path] = (held[thing.path] or 0) + 1 end
      return {counts = call(ob, "counts"), held = held}
    end

    command("stocktake", function(player, names)
      local all = {gems = {}, relics = #find_all("/crypt/items/relic")}
      for name, path in pairs(KEEPERS) do all[name] = stock(find(path)) end
      for name in names:gmatch("%w+") do
        local other = find_player(name)
        all[name] = stock(other)
        all[name].gold, all[name].vigour = other:get("gold"), other:get("vigour") or 0
        all[name].account = collection("accounts"):get(name) or 0
      end
      for n = 0, ${GEMS.length - 1} do
        for _, gem in ipairs(find_all("/mine/items/gem" .. n)) do
          table.insert(all.gems, {path = gem.path, moved = call(gem, "counts").moved or 0})
        end
      end
      tell(player, "Stock: " .. to_json(all))
    end)`,
};
