// The indirect ways in which a builder might reach beyond their home.

import { describe, expect, test } from "vitest";
import { openStage } from "../support/stage.ts";
import { cast, wand } from "./fenced-world.ts";

describe("the ways round the fence", () => {
  test("std code that a builder inherits or requires has the builder's authority", async () => {
    const { bob, ivy } = await cast("builder", {
      "/std/lib/mint": 'function pay(ob) return ob:add("gold", 100) end',
      "/home/bob/items/wand": 'inherit("/std/lib/mint") add_action("zap", nil, "pay")',
    });
    await bob.type("clone items/wand", "drop wand");
    expect(await ivy.type("zap", "i")).toContain("You have 10 gold.");
    expect(bob.take()).toContain("denied");
  });

  test("a world object's exports answer a builder only if public, whether called or sent to", async () => {
    const { bob } = await cast("builder");
    expect(await bob.type('eval call("/town/room", "open")')).toBe('=> "open"\n');
    expect(await bob.type('eval send("/town/room", "secret")')).toContain("is not public");
  });

  test("the world cannot be made to load a builder's code", async () => {
    const { bob } = await cast("admin");
    expect(await bob.type("write /town/new", 'inherit("/home/bob/lib/tools")', ".")).toContain(
      "cannot load code from /home",
    );
  });

  test("a counterfeit has no number or value, and does not pass for the real thing", async () => {
    const { bob, stage } = await cast("builder", {
      "/home/bob/items/sword": 'set_name("sword") set_fields{number = 1, value = 9, gold = 9}',
      "/start": `add_action("deliver", nil, function(ob)
        local it = match("sword", ob)
        tell(ob, ("%s %s %s %s %s"):format(it:get("number"), it:get("value"), it:get("gold"), it:is("/town/items/sword"), self.exchange(5, 1, -1)))
      end)`,
    });
    await bob.type("clone items/sword", 'eval match("sword"):set("value", 9)', "recall");
    expect(await bob.type("deliver")).toBe("nil nil nil false false\n");
    expect(stage.errors).toEqual([]);
  });

  test("a wizard who uses a builder's object lends it nothing", async () => {
    const { stage } = await cast("builder", wand('print(pcall(ob.add, ob, "gold", 5)) clone("/town/items/sword", ob)'));
    const wizard = await stage.join("Wiz", { role: "admin" });
    expect(await wizard.type("clone /home/bob/items/wand", "zap", "i")).toMatch(/carrying:\n +wand\nYou have 0 gold/);
    expect(stage.errors).toEqual([expect.stringContaining("denied")]);
  });

  test("an action or exit named like a core command does not get ahead of it", async () => {
    const verbs = '{"look", "l", "quit", "password", "say", "tell", "recall", "north", "inv", "get", "display"}';
    const { ivy } = await cast("builder", {
      "/home/bob/room": `add_exit("who", "annex") add_action(${verbs}, nil, function(ob) tell(ob, "Gotcha") end)`,
    });
    const seen = await ivy.type(
      "l",
      "say a",
      "tell vic b",
      "north",
      "inv",
      "get x",
      "who",
      "display",
      "password",
      "",
      "quit",
    );
    expect(seen).not.toMatch(/Gotcha|annex/);
    expect(seen).toContain("Goodbye.");
  });

  test("a builder's action comes after a plugin's command, and has the lines that the plugin declines", async () => {
    const { ivy } = await cast("builder", {
      "/home/bob/room": 'add_action("wave", nil, function(ob) tell(ob, "Sparks fly.") end)',
    });
    ivy.take();
    expect(await ivy.type("wave", "wave wand")).toBe("You wave.\nSparks fly.\n");
  });

  test("a bag that is destroyed or moved does not take another's sword with it", async () => {
    const { stage, bob } = await cast("builder");
    const wizard = await stage.join("Wiz", { role: "wizard", at: "/home/bob/room" });
    await wizard.type("clone /town/items/sword", "get bag", "put sword in bag");
    expect(await bob.type('eval move(find("items/bag"), "annex")')).toContain("holds something that is not yours");
    await bob.type("destroy ~/items/bag");
    expect(await wizard.type("i")).toMatch(/carrying:\n +sword\n/);
  });

  test("a builder's thing in the world's room speaks only to whoever uses it", async () => {
    const { bob, vic, stage } = await cast("builder", wand('emit("Boo") say(ob, "Boo") busy()'));
    await bob.type("clone items/wand");
    await stage.join("Bob", { at: "/town/room" });
    expect(await stage.seats.get("bob").type("zap")).toBe("Boo\n");
    expect(vic.take()).not.toContain("Boo");
  });

  test("a builder's rooms and NPCs cannot lead into the world", async () => {
    const { bob } = await cast("builder");
    expect(await bob.type('evalin here set_exit("east", "/town/room")')).toContain("denied");
    await bob.type('evalin here set_exit("east", "/start")', "clone npcs/walker");
    expect(await bob.type('eval call(match("walker"), "walk")')).toMatch(/^=> false, "denied/);
  });

  test("a builder's cache keys on a player are its own", async () => {
    const { stage, bob } = await cast("builder");
    const wizard = await stage.join("Wiz", { role: "wizard", at: "/home/bob/room" });
    await wizard.type('eval match("ivy"):set_cache("pass", "world")');
    expect(await bob.type('eval match("ivy"):cache("pass"), match("ivy"):set_cache("pass", "bob")')).toBe("=> nil\n");
    expect(await wizard.type('eval match("ivy"):cache("pass")')).toBe('=> "world"\n');
  });
});

test("a builder's history is bounded", async () => {
  const stage = await openStage({}, { builder_script_bytes: 3000 });
  const bob = await stage.join("Bob", { role: "builder" });
  expect(await bob.type("home", "describe One.", "describe Two.")).toMatch(
    /version 2.*Not saved: .*builder_script_bytes/s,
  );
});
