// Three players who race one another through the mail, the bank, auctions and trades.
// A gem always changes hands for 10 gold and the mail carries only thousands, so nobody's worth changes but by thousands.

import { expect } from "vitest";

export const NAMES = ["Ann", "Bob", "Cat"];
const [GOLD, GEMS, STAMPS] = [50_500, 6, 6];

export const turningOn = (...features: string[]) =>
  Object.fromEntries(features.map((name) => [`/town/plugins/${name}`, `inherit("/std/lib/features/${name}")`]));

export const MARKET = {
  ...turningOn("mail", "bank", "auction", "trade"),
  "/town/items/gem": 'set_short("a gem")',
  "/town/items/stamp": 'set_short("a stamp")',
  "/start": `
    add_action("stock", nil, function() self.exchange(${GOLD}, "/town/items/gem", ${GEMS}, "/town/items/stamp", ${STAMPS}) end)
    add_action("count", nil, function(ob)
      tell(ob, ("Worth %d %d %d"):format(ob:get("gold"), self.itemCount("/town/items/gem"), self.itemCount("/town/items/stamp")))
    end)`,
};

/** Each player types their lines at the same moment. Gives what each then saw. */
export type Race = (lines: Record<string, string[]>) => Promise<Record<string, string>>;

export const everyone = (...lines: string[]) => Object.fromEntries(NAMES.map((name) => [name, lines]));

/** Gives all that was seen. */
export async function playRound(race: Race, random: () => number): Promise<string> {
  const first = Math.floor(random() * 3);
  const [seller, buyer, third] = NAMES.map((_, n) => NAMES[(first + n) % 3]);
  const maybe = (...lines: string[]) => (random() < 0.3 ? lines : []);
  let log = "";
  const step = async (sells: string[], buys: string[], meddles: string[]) => {
    log += Object.values(await race({ [seller]: sells, [buyer]: buys, [third]: meddles })).join("");
  };
  await step(
    ["auction sell gem for 5 buyout 10"],
    [`mail ${third} with stamp and 1000 gold`, "Enjoy.", "."],
    ["deposit gem and 7 gold", "mail take"],
  );
  const lot = /Lot (\d+) is up/.exec(log)?.[1];
  await step(maybe(`auction cancel ${lot}`), [`bid ${lot} 5`, `bid ${lot} 8`], [`bid ${lot} 6`, "mail take"]);
  await step([`trade ${buyer}`], [`auction buy ${lot}`, `trade ${seller}`], [`auction buy ${lot}`]);
  await step(["trade add gem"], ["trade add 10 gold"], ["withdraw gem"]);
  await step(["trade accept 3", ...maybe("deposit gems")], [...maybe("deposit all gold"), "trade accept 3"], []);
  await race(everyone("trade cancel", "withdraw all"));
  return log;
}

/** Everyone takes out all that is theirs, which must be all that there ever was. */
export async function audit(race: Race): Promise<void> {
  const { Ann: lots } = await race({ Ann: ["auction"] });
  await race(everyone("withdraw all", "mail take", "mail take", "mail take"));
  await race(everyone(...(lots.match(/auction buy \d+/g) ?? [])));
  const seen = await race(everyone("count", "auction", "mail"));
  const worths = NAMES.map((name) => /Worth (\d+) (\d+) (\d+)/.exec(seen[name]).slice(1).map(Number));
  const totals = [0, 1, 2].map((kind) => worths.reduce((sum, worth) => sum + worth[kind], 0));
  expect(totals).toEqual([GOLD * 3, GEMS * 3, STAMPS * 3]);
  // Each stamp was mailed with 1,000 gold.
  for (const [gold, gems, stamps] of worths)
    expect(gold + 10 * gems - 1000 * stamps).toBe(GOLD + 10 * GEMS - 1000 * STAMPS);
  for (const name of NAMES) {
    expect(seen[name]).toContain("There are no lots");
    expect(seen[name]).not.toContain("(parcel)");
  }
}
