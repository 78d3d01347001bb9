import { beforeEach, expect, test } from "vitest";
import { BRISKLY, Huddle, keepApart, ON_FIRST, ON_SECOND } from "../cluster/huddle.ts";
import { PASSWORD } from "../support/client.ts";
import { runMummer } from "../support/process.ts";
import { useServices } from "../support/services.ts";
import { callFrom, codeIn } from "./callers.ts";

const services = useServices();
beforeEach(keepApart);

const WORLD = {
  "/town/items/bun": 'set_short("a bun")',
  "/town/plugins/bank": 'inherit("/std/lib/features/bank")',
  "/home/ann/den": 'set_short("A den")',
};

test("invitations, bans, renames and deletions hold on every node", async (context) => {
  const slots = { "player:root": ON_FIRST, "player:ann": ON_SECOND, "player:cy": ON_SECOND, "/town": ON_FIRST };
  const huddle = new Huddle(await services(context), WORLD, slots);
  huddle.settings.sign_ups = "invitation";
  const [first, second] = (await huddle.grow(2)).engines;
  const root = await huddle.join("Root", first, { role: "admin" });
  const ann = await huddle.join("Ann", second);
  const cy = await huddle.join("Cy", first);

  const code = codeIn(await root.type("invite"));
  const guests = [await callFrom(huddle, "192.0.2.1", first), await callFrom(huddle, "192.0.2.2", second)];
  await huddle.atOnce(2, () =>
    guests.map((guest, at) => guest.send(`create ${["Eve", "Fay"][at]}:${code} ${PASSWORD}`)),
  );
  expect(guests.filter((guest) => guest.take().includes("Exits"))).toHaveLength(1);
  expect(await root.type("logins 192.0.2.0/24")).toContain("signed up");
  await root.type("ban 192.0.2.0/24");
  expect(guests.map(({ connected }) => connected)).toEqual([false, false]);

  await root.type('eval for n = 1, 2 do clone("/town/items/bun", find_player("ann")) end');
  expect(await ann.type("deposit bun")).toContain("The bank holds for you: a bun");
  await root.type("account rename ann Anna");
  expect(ann.take()).toContain("You are now called Anna.");
  expect(await root.type("look")).toContain("Anna");
  await root.type("account passwd anna", "new secret", "new secret");
  expect(await second.world.accounts.verify("Anna", "new secret")).toBe(true);
  await root.type("account delete anna yes");
  expect(ann.connected).toBe(false);

  expect((await runMummer(["account", "delete", "cy", "--yes", "--database-url", huddle.url])).code).toBe(0);
  await expect.poll(() => cy.connected, BRISKLY).toBe(false);
  await expect.poll(() => first.world.accounts.unfinishedDeletions(), BRISKLY).toEqual([]);
  await huddle.settle();
  for (const { world } of huddle.engines) {
    expect([world.places.get("player:ann"), world.places.get("player:cy")]).toEqual([undefined, undefined]);
    expect([world.places.instancesOf("/town/items/bun").size, world.accounts.unfinishedDeletions()]).toEqual([0, []]);
    expect(world.library.source("/home/ann/den")).toBeUndefined();
  }
  await huddle.expectCopiesTrue();
  expect(huddle.errors).toEqual([]);
}, 120_000);
