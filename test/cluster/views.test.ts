// A client's views follow changes that are made on other nodes, and go on when its player changes nodes.

import { expect, test } from "vitest";
import { useServices } from "../support/services.ts";
import { BRISKLY, Huddle, ON_SECOND, ON_THIRD } from "./huddle.ts";

const services = useServices();

const WORLD = {
  "/start": `add_exit("east", "/town/vault", {door = "gate", closed = true}) add_object("/town/items/bun")
    function exports.aim(to) set_exit("up", to) end`,
  "/town/vault": `add_exit("west", "/start", {door = "gate", closed = true})
    add_action("aim", nil, function(_, to) call(find("/start"), "aim", to) end)
    add_action("fetch", nil, function(ob) move(find("items/bun"), ob) end)`,
  "/town/attic": "",
  "/town/items/bun": 'set_short("a bun")',
};

test("doors, exits, things and the party are followed across nodes", async (context) => {
  const slots = { "": ON_SECOND, "/town": ON_THIRD };
  const huddle = await new Huddle(await services(context), WORLD, slots).grow(3);
  const [first, hers] = huddle.engines;
  const bob = await huddle.join("Bob", first, { at: "/town/vault" });
  await huddle.join("Ann");
  const views = {};
  const write = (output) => {
    for (const view of output.views ?? []) views[view.shows] = view;
  };
  const connection = { address: "page", write, pause() {}, resume() {}, close() {} };
  const ann = first.sessions.accept(connection, first.world.accounts.find("Ann"));
  await huddle.settle();
  await ann.request({ ask: "watch" });
  const exits = () => expect.poll(() => views.room.exits.map(({ to, closed }) => `${to} ${closed}`), BRISKLY);
  const here = () => expect.poll(() => views.here.things.map(({ name }) => name), BRISKLY);

  await bob.type("open gate", "fetch", "party invite ann", "aim /town/vault");
  await exits().toEqual(["/town/vault false", "/town/vault false"]);
  await here().toEqual([]);
  await expect.poll(() => views.party.inviters, BRISKLY).toEqual(["Bob"]);
  await bob.type("aim /town/attic");
  await exits().toEqual(["/town/vault false", "/town/attic false"]);

  await huddle.remove(hers, "stop");
  await bob.type("west", "close gate");
  await exits().toEqual(["/town/vault true", "/town/attic false"]);
  await bob.type("drop bun");
  await here().toEqual(["Bob", "a bun"]);
  expect(huddle.errors).toEqual([]);
});
