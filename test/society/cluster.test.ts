import { expect, test, vi } from "vitest";
import { Huddle, ON_FIRST, ON_THIRD } from "../cluster/huddle.ts";
import { SLOWLY } from "../cluster/nodes.ts";
import { useServices } from "../support/services.ts";
import { audit, everyone, MARKET, NAMES, playRound, type Race } from "./market-day.ts";

const services = useServices();

test("nothing is lost if the depots' node dies as a lot is handed in", { timeout: 120_000 }, async (context) => {
  const homes = Object.fromEntries(NAMES.map((name) => [`player:${name.toLowerCase()}`, ON_FIRST]));
  const slots = { "": ON_FIRST, "/town": ON_FIRST, "/std": ON_THIRD, ...homes };
  const huddle = await new Huddle(await services(context), MARKET, slots).grow(2);
  const [first, second] = huddle.engines;
  expect(second.world.router.hosts("/std/depots/lot@3")).toBe(true);
  const seats = {};
  for (const name of NAMES) seats[name] = await huddle.join(name);
  const race: Race = async (lines) => {
    for (const name in lines) seats[name].send(...lines[name]);
    await huddle.settle();
    return Object.fromEntries(NAMES.map((name) => [name, seats[name].take()]));
  };
  await race(everyone("stock"));
  // Either side may win when a seller cancels against a bid, so only the round with no meddling is sure of a sale.
  await playRound(race, () => 0);
  expect(await playRound(race, () => 0.5)).toContain("has sold");

  const { places } = first.world;
  const handedIn = new Promise<void>((resolve) =>
    places.watch((id) => void (places.get(id)?.parent === "/std/depots/lot@3" && resolve())),
  );
  seats.Ann.send("auction sell gem for 5 buyout 10");
  seats.Bob.send("mail cat with stamp and 1000 gold", ".");
  seats.Cat.send("deposit gem and 7 gold");
  await handedIn;
  await huddle.remove(second, "abandon");
  await expect.poll(() => first.world.router.hosts("/std/depots/lot@3"), SLOWLY).toBe(true);
  await vi.waitFor(() => audit(race), { timeout: 60_000, interval: 1000 });
});
