import { expect, test } from "vitest";
import { longTest } from "../support/full-run.ts";
import { openStage } from "../support/stage.ts";
import { turningOn } from "./market-day.ts";

const times = (count: number, line: string) => Array<string>(count).fill(line);

longTest("a board holds 10,000 posts, pages through them, and drops the oldest", { timeout: 120_000 }, async () => {
  const stage = await openStage({
    ...turningOn("boards"),
    "/start": `add_action("fill", nil, function(ob)
      local posts, key = collection("std_posts"), require("/std/lib/society/records").key
      for n = 1, 10000 do posts:set(key("general", math.maxinteger - n), {number = n, by = ob, text = "No " .. n, time = 0}) end
      collection("std_counters"):set("posts general", 10000)
    end)`,
  });
  const ann = await stage.join("Ann");
  await ann.type("fill");
  const numbers = async (line: string) => [...(await ann.type(line)).matchAll(/^(\d+)\./gm)].map(([, n]) => Number(n));
  expect(await numbers("board")).toEqual(Array.from({ length: 15 }, (_, n) => 10_000 - n));
  expect(await ann.type("board more 5000")).toMatch(/^4999\..*board more 4985/ms);
  expect(await numbers("board more 4")).toEqual([3, 2, 1]);
  expect(await ann.type("board post One more")).toContain("post 10001");
  expect(await numbers("board more 4")).toEqual([3, 2]);
  expect(stage.errors).toEqual([]);
});

test("one player's letters, posts and lots are bounded", async () => {
  const stage = await openStage({
    ...turningOn("mail", "boards", "auction"),
    "/items/nut": 'set_short("a nut")',
    "/start": 'add_action("stock", nil, function() self.exchange(0, "/items/nut", 12) end)',
  });
  const ann = await stage.join("Ann");
  for (const name of ["Bob", "Cat", "Dan"]) await stage.join(name);
  const count = async (lines: string[], text: string) => (await ann.type(...lines)).split(text).length - 1;
  for (const name of ["bob", "cat", "dan"]) expect(await count(times(11, `mail ${name} hi`), "is sent")).toBe(10);
  expect(await ann.type("mail ann hi")).toContain("30 of those an hour");
  expect(await count(times(12, "board post hi"), "You pin up")).toBe(10);
  expect(await count(["stock", ...times(12, "auction nut for 1")], "is up")).toBe(10);
  await stage.restart(3601);
  const again = await stage.join("Ann");
  expect(await again.type(`board post ${"x".repeat(3001)}`, ".")).toContain("That is too long.");
  expect(await again.type("Shorter.", ".")).toContain("You pin up post 11.");
  stage.world.accounts.setMuted("Ann", true);
  expect(await again.type("mail ann hi")).toContain("You have been muted.");
  expect(stage.errors).toEqual([]);
});

test("a swap that lists what is inside its items fails if that has changed", async () => {
  const stage = await openStage({
    "/items/bag": 'set_short("a bag") set_fields{container = true}',
    "/items/nut": 'set_short("a nut")',
    "/start": `add_action("try", nil, function(ob)
      local bag = clone("/items/bag")
      local nut, other = clone("/items/nut", bag), clone("/items/nut")
      for _, inside in ipairs{{}, {other}, {nut, other}, {nut}} do
        tell(ob, select(2, swap(this(), {items = {bag}, inside = inside}, ob, {})) or "done")
      end
    end)`,
  });
  expect(await (await stage.join("Ann")).type("try")).toBe("items\nitems\nitems\nYou receive a bag.\ndone\n");
});

test("it is all played in Spanish", async () => {
  const stage = await openStage(turningOn("mail", "bank", "profiles"), {}, 'language = "es"');
  const ana = await stage.join("Ana", { fields: [["gold", 50]] });
  expect(await ana.type("ingresar 20 de oro")).toContain("El banco te guarda: 20 monedas de oro.");
  expect(await ana.type("correo ana con 5 monedas", "Hola.", ".", "correo leer")).toContain(
    "un paquete: 5 monedas de oro.",
  );
  expect(await ana.type("pronombres ella", "quién")).toContain("Ana - ella");
});
