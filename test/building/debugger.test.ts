// What the debugger does not let a builder see, and whom it does not let anyone hold up.

import { expect, test } from "vitest";
import { openStage, type Scripts } from "../support/stage.ts";

async function atBeas(den: string, scripts: Scripts = {}, limits = {}) {
  const stage = await openStage({ "/home/bea/den": den, ...scripts }, limits);
  const bea = await stage.join("Bea", { at: "/home/bea/den", role: "builder" });
  const ann = await stage.join("Ann", { at: "/home/bea/den" });
  bea.take();
  ann.take();
  return { stage, bea, ann };
}

test("a builder sees no frame of the standard library, and steps over it", async () => {
  const { bea } = await atBeas(
    `local apply = require("/std/lib/apply")
    add_action("apply", function(ob)
      apply(function(n)
        tell(ob, "Got " .. n)
      end)
    end)`,
    { "/std/lib/apply": "return function(fn)\n local hidden = 7\n fn(1)\n return hidden\nend" },
  );
  expect(await bea.type("break /std/lib/apply:3")).toContain("is not yours");
  expect(await bea.type("break here:3", "apply", "step")).toContain("Stopped at /home/bea/den:4");
  const seen = await bea.type("stack", "locals 2", "eval hidden", "finish");
  expect(seen).toContain("2. /home/bea/den:");
  expect(seen).toContain("=> nil");
  expect(seen).toContain("Stopped at /home/bea/den:6");
  expect(seen).not.toMatch(/\/std|hidden/);
});

test("a builder traces only their own objects, without the plugins that run in them, and only while a builder", async () => {
  const { stage, bea, ann } = await atBeas('add_action("prod", function() fire("prod", this()) state.n = 1 end)', {
    "/plugins/spy": 'on("prod", function() state.secret = 7 end)',
  });
  for (const target of ["/start", "ann", "me"]) expect(await bea.type(`trace ${target}`)).toMatch(/not yours|Nothing/);
  const wiz = await stage.join("Wiz", { role: "wizard" });
  await bea.type("trace here");
  await wiz.type("trace /home/bea/den");
  await ann.type("prod", "say in confidence");
  expect(wiz.take()).toContain("/plugins/spy] state.secret: nil -> 7");
  const seen = bea.take();
  expect(seen).toContain("state.n: nil -> 1");
  expect(seen).not.toMatch(/spy|secret|\] .*confidence/);
  await wiz.type("grant Bea player");
  await ann.type("prod");
  expect(bea.take()).not.toContain("trace");
});

test("a stopped task goes on when its setter is made a player", async () => {
  const { stage, bea, ann } = await atBeas('add_action("prod", function(ob)\n tell(ob, "Prodded.")\n end)');
  await bea.type("break here:2 for anyone");
  expect(await ann.type("prod")).not.toContain("Prodded.");
  await (await stage.join("Ada", { role: "admin" })).type("grant Bea player");
  expect(ann.take()).toContain("Prodded.");
  expect(bea.take()).toContain("The stopped task goes on by itself.");
});

test("a trace is metered, and breakpoints are counted", async () => {
  const { stage, bea } = await atBeas(
    'add_action("spin", function()\n for i = 1, 500 do\n state.n = i yield() end\n end)',
    {},
    { log_bytes_per_second: 500, breakpoints: 1 },
  );
  const seen = await bea.type("trace here", "spin");
  expect(seen.match(/too much is happening/g)).toHaveLength(1);
  expect(seen.match(/state\.n/g).length).toBeLessThan(50);
  await stage.wait(10);
  expect(await bea.type("evalin here state.n = 0")).toContain("state.n: 500 -> 0");
  expect(await bea.type("break here:2", "break here:3")).toContain("limits.breakpoints");
});

test("a false condition does not let a loop outlive turn_ms", async () => {
  const { stage, bea } = await atBeas(
    'add_action("spin", function()\n while true do\n n = 1\n end end)',
    {},
    { turn_ms: 50 },
  );
  expect(await bea.type("break here:3 if n == 2", "spin")).toContain("runs on unwatched");
  expect(stage.errors.join()).toContain("turn_ms");
});

test("a stop in what `can_leave` calls does not keep a visitor in", async () => {
  const { stage, bea, ann } = await atBeas(
    'add_exit("out", "/start")\nfunction can_leave() return call("/home/bea/gate", "may") end',
    { "/home/bea/gate": "function exports.may()\n return true\nend" },
  );
  await bea.type("break /home/bea/gate:2 for anyone");
  await ann.type("break here:1", "out");
  expect(bea.take()).toContain("Stopped at /home/bea/gate:2");
  await stage.wait(4);
  expect(ann.take()).toContain("The start");
});

test("calls that wait for a stopped task's lock lose their deadline too, and `abort` ends a stop", async () => {
  const { stage, bea, ann } = await atBeas(
    'add_action("pay", function(ob) tell(ob, call("/home/bea/till", "pay")) end)',
    {
      "/home/bea/till": 'function exports.pay()\n return lock("till", function()\n return "Paid."\n end)\nend',
    },
  );
  await bea.type("break /home/bea/till:3", "pay");
  await ann.type("pay");
  await stage.wait(60);
  expect(await ann.type("look")).toContain("Exits:");
  const [, task] = /task (\d+)/.exec(await bea.type("stack"));
  expect(await bea.type(`abort ${task}`)).toContain("The stopped task was ended.");
  expect(ann.take()).toContain("Paid.");
  expect(await bea.type("locals")).toContain("No task is stopped.");
});

test("a conversation can be stepped through, and outlasts a restart afterwards", async () => {
  const { stage, bea } = await atBeas('add_object("npcs/owl")', {
    "/home/bea/npcs/owl":
      'set_name("owl")\nfunction on_talk()\n local n = self.askNumber("How many?", 1, 1, 9)\n local m = self.askNumber("And?", 1, 1, 9)\n self.say("Sum " .. n + m)\nend',
  });
  expect(await bea.type("break ~/npcs/owl:3", "talk owl", "next")).toContain("How many?");
  expect(await bea.type("4", "locals")).toContain("n = 4");
  expect(await bea.type("eval keep = function() return n end", "next")).toContain("And?");
  await stage.restart();
  const again = await stage.join("Bea", { role: "builder" });
  expect(await again.type("3")).toContain("Sum 7");
  expect(stage.errors).toEqual([]);
});
