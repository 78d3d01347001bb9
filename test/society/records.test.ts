import { expect, test } from "vitest";
import { openStage } from "../support/stage.ts";
import { MARKET, turningOn } from "./market-day.ts";

test("the ledger shows gold going through the depots, and things going from one player to the next", async () => {
  const stage = await openStage(MARKET);
  const [ann, bob] = [await stage.join("Ann"), await stage.join("Bob")];
  await ann.type("stock", "deposit gem and 7 gold", "withdraw gem", "mail bob with stamp and 100 gold", "Hi", ".");
  await ann.type("auction gem for 5 buyout 10", "auction gem for 5", "auction cancel 2", "trade bob");
  await bob.type("mail take", "bid 1 5", "auction buy 1", "trade ann", "trade add 3 gold");
  await ann.type("trade add gem");
  await stage.wait(3);
  await ann.type("trade accept");
  await bob.type("trade accept");
  stage.world.router.sweep(0);

  const shown = await (await stage.join("Wiz", { role: "wizard" })).type("ledger");
  const moves = shown.replace(/\/std\/depots\/|\/town\/items\/|#\w+/g, "").match(/(\d+ gold|\w+) from \S+ to \S+/g);
  expect(moves).toEqual([
    "7 gold from Ann to vault@1",
    "100 gold from Ann to parcel@1",
    "100 gold from parcel@1 to Bob",
    "stamp from Ann to Bob",
    "5 gold from Bob to lot@1",
    "10 gold from Bob to lot@1",
    "5 gold from lot@1 to Bob",
    "10 gold from lot@1 to Ann",
    "gem from Ann to Bob",
    "3 gold from Bob to Ann",
    "gem from Ann to Bob",
  ]);
  expect(shown).toContain("the sum is 50500 gold, which is the gold in the world.");
});

test("what a player writes is shown as it was typed", async () => {
  const stage = await openStage(turningOn("mail", "boards", "profiles"));
  const [ann, bob] = [await stage.join("Ann"), await stage.join("Bob")];
  const title = "#r#{link quit}y#{/link} %s { $a } <b>##";
  const text = `${title} #h # #L1#z#l %1 &amp; "]] \\n {their}`;
  for (const order of ["mail bob", "board post"]) await ann.type(`${order} ${text}`, order, text, ".");
  await ann.type(`description ${text}`, `title ${title}`);
  expect(await ann.type("description", "/q")).toContain(text);
  for (const line of ["mail read 1", "mail read 2", "board 1", "board 2", "look ann"])
    expect(await bob.type(line)).toContain(`| ${text}\n`);
  for (const line of ["mail", "board", "who"]) expect(await bob.type(line)).toContain(title);
  expect(stage.errors).toEqual([]);
});
