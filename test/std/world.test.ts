// The calendar, the weather and the dark: what a transcript cannot show.

import { expect, test } from "vitest";
import { expectPlay, openStage, worldFolder } from "../support/stage.ts";
import { joinWatching } from "../views/viewer.ts";

const turnOn = (...features: string[]) =>
  Object.fromEntries(features.map((name) => [`/town/plugins/${name}`, `inherit("/std/lib/features/${name}")`]));

const CAVE = {
  "/start": `set_short("A cave") set_fields{dark = true} add_exit("north", "/town/moor") add_exit("west", "/town/moor")
    add_object("/town/items/torch") add_object("/town/npcs/rat")`,
  "/town/moor":
    'set_short("The moor") set_fields{outdoors = true} add_exit("south", "/start") add_object("items/torch")',
  "/town/items/torch": 'set_short("a torch") set_fields{type = "light"}',
  "/town/npcs/rat": 'set_short("a rat")',
};

test("the page's views and menus hide what look hides, and keep the ways out", async () => {
  const stage = await openStage({ ...CAVE, ...turnOn("darkness", "sleep") });
  const ann = await joinWatching(stage, "Ann");
  expect(ann.names("here")).toEqual([]);
  expect(ann.views.room).toMatchObject({ name: "A cave", words: ["ann"] });
  expect(ann.views.room.exits.map(({ direction }) => direction)).toEqual(["north", "west"]);
  await ann.type("north", "get torch", "south");
  expect(JSON.stringify(ann.all)).not.toMatch(/\brat\b/);

  await ann.type("light torch");
  expect(ann.names("here")).toEqual(["a rat", "a torch"]);
  expect(ann.views.room.words).toContain("rat");
  const [{ key }] = ann.views.here.things;
  expect(await ann.menu(key)).toHaveProperty("Look");
  await ann.type("sleep");
  expect(ann.names("here")).toEqual([]);
  await ann.type("wake", "snuff torch");
  expect([ann.names("here"), ann.names("inventory")]).toEqual([[], ["a torch"]]);
  await expect(ann.menu(key)).rejects.toThrow();
  expect(await ann.type(`look rat@${key}`)).toContain("You see no");
  expect(stage.errors).toEqual([]);
});

test("a world that turns nothing on has no veil or guard to ask, and its fields mean nothing", async () => {
  const stage = await openStage(CAVE);
  expect((await stage.join("Ann")).take()).toContain("a rat");
  expect([...stage.world.index.checks("veil"), ...stage.world.index.checks("guard")]).toEqual([]);
});

test("a run stops on entering the dark, and a veil or guard that fails stops nothing", async () => {
  const stage = await openStage({
    ...CAVE,
    ...turnOn("darkness", "running"),
    "/town/plugins/broken": `add_veil("cursed", function() error("no veil") end) add_guard("cursed", function() error("no guard") end)
      command("curse", function(player) player:set_attribute("cursed", true) end)`,
  });
  const ann = await stage.join("Ann", { at: "/town/moor" });
  expect(await ann.type("run s n")).toMatch(/too dark.*You stop running/s);
  await stage.wait(2);
  expect(ann.take()).toBe("");
  expect(await ann.type("curse", "north")).toContain("a torch");
  expect(stage.errors.join()).toMatch(/no guard.*no veil/s);
});

test("a builder's script can neither read, run nor refuse a visitor's commands, nor wake them", async () => {
  const attempts = ['perform("north")', "last_line()", "check_veil()", 'fire("roused", ob)'];
  const stage = await openStage({
    ...turnOn("sleep"),
    "/home/bea/den": `set_long("Cushions.")
      add_action("try", nil, function(ob)
        ${attempts.map((code) => `tell(ob, tostring((pcall(function() ${code} end))))`).join("\n")}
        ob:set_attribute("slumber", this())
      end)
      function on_hear(ob) require("/std/lib/sleeping").wake(find_player("Bob")) end`,
  });
  const [ann, bob] = [
    await stage.join("Ann", { at: "/home/bea/den" }),
    await stage.join("Bob", { at: "/home/bea/den" }),
  ];
  ann.take();
  expect(await ann.type("try")).toBe("false\n".repeat(attempts.length));
  expect(await ann.type("look")).toContain("Cushions.");
  await bob.type("sleep");
  await ann.type("say boo");
  expect(await bob.type("look")).toContain("You cannot do that in your sleep.");
  expect(stage.errors).toEqual([]);
});

test("a year has every date once and each season's own weather, which seldom leaps", async () => {
  const stage = await openStage({
    "/start": `local calendar, almanac = require("/std/lib/calendar"), require("/std/lib/almanac")
      add_action("survey", nil, function(ob)
        local days, kinds, leaps, before = {}, {}, 0
        for spell = 0, 360 * 6 - 1 do
          local time = almanac.epoch + 1.0 + spell * 4 * almanac.hour
          local date, kind = calendar.date(time), calendar.weather(time)
          if date.hour == 0 then days[#days + 1] = date.year .. "-" .. date.month .. "-" .. date.day end
          kinds[date.season .. " " .. kind] = true
          if before == "clear" and kind == "storm" then leaps = leaps + 1 end
          before = kind
          if spell % 100 == 0 then yield() end
        end
        tell(ob, to_json{days = days, kinds = kinds, leaps = leaps, noon = calendar.seconds_until(12)})
      end)`,
  });
  const ann = await stage.join("Ann");
  ann.take();
  const { days, kinds, leaps, noon } = JSON.parse(await ann.type("survey"));
  expect([new Set(days).size, days[0], days.at(-1)]).toEqual([360, "1-1-1", "1-12-30"]);
  expect(
    Object.keys(kinds)
      .filter((kind) => /snow|storm/.test(kind))
      .sort(),
  ).toEqual(["autumn storm", "summer storm", "winter snow"]);
  expect(Object.keys(kinds)).toHaveLength(15);
  expect(leaps).toBeLessThan(20);
  expect(noon).toBeCloseTo(3 * 120);
});

test("the sky's changes reach only those who are outdoors and awake, and leave no timer behind", async () => {
  const stage = await openStage({
    ...CAVE,
    ...turnOn("calendar", "weather", "sleep"),
    "/std/lib/almanac": `return {hour = 2, dawn = 6, dusk = 20, days_in_month = 30, months = {"wet"}, epoch = 0,
      weather_hours = 1, weather = {wet = {"clear", "rain"}}}`,
  });
  const [ann, bob] = [await stage.join("Ann", { at: "/town/moor" }), await stage.join("Bob")];
  const cy = await stage.join("Cy", { at: "/town/moor" });
  await cy.type("sleep");
  for (const player of [ann, bob, cy]) player.take();
  await stage.wait(49);
  const lines = ann.take().trim().split("\n");
  const weather = lines.filter((line) => /Rain|clears/.test(line));
  expect(lines.filter((line) => !weather.includes(line))).toEqual([
    "The sky pales in the east.",
    "The sun is up.",
    "The light begins to fail.",
    "Night has fallen.",
  ]);
  expect(weather.length).toBeGreaterThan(2);
  expect(weather.filter((line, at) => line === weather[at - 1])).toEqual([]);
  expect(await ann.type("weather")).toBe(
    weather.at(-1) === "Rain sets in." ? "It is raining.\n" : "The sky is clear.\n",
  );
  expect(bob.take() + cy.take()).toBe("");
  expect(stage.world.timers.of("player:ann")).toHaveLength(2);
  await ann.type("quit");
  expect(stage.world.timers.of("player:ann")).toHaveLength(0);
});

test("they are typed and read in Spanish", () =>
  expectPlay(
    "Spanish",
    `@player Ana
Ana: Está demasiado oscuro
Ana> correr o
Ana: The moor
Ana> coger torch
Ana> encender torch
Ana: Enciendes a torch.
Ana> dormir
Ana> oeste
Ana: No puedes hacer eso mientras duermes.
Ana> hora
Ana: Son las 9:00, de día, del día
Ana> desper
Ana: Despiertas y te levantas.`,
    worldFolder({ ...CAVE, ...turnOn("darkness", "sleep", "running", "calendar") }, 'language = "es"'),
  ));
