// Adds up the ledger, and counts the gold in the world, from nothing but a store's records.

import { unpack } from "msgpackr";
import { expect } from "vitest";
import type { Store } from "../../src/protocol/store.ts";

/** `starting` gives the gold that an object has until its field is first set. Nothing may commit meanwhile. */
export async function expectBalanced(store: Pick<Store, "scan">, starting: (id: string) => number = () => 0) {
  const read = async (collection) =>
    new Map((await store.scan(collection, "")).map(([key, bytes]) => [key, unpack(bytes)]));
  const objects = await read("objects");
  let gold = 0;
  for (const id of (await read("places")).keys()) {
    const fields = new Map(objects.get(id)?.fields);
    gold += fields.has("gold") ? (fields.get("gold") ?? 0) : starting(id);
  }
  for (const payment of (await read("mail")).values()) gold += payment.gold;

  const { opening, since } = (await read("world")).get("ledger");
  const entries = [...(await read("ledger"))].flatMap(([key, page]) => (Number.parseInt(key, 10) > since ? page : []));
  const sum = entries
    .filter(([what]) => typeof what === "number")
    .reduce((total, [amount, from, to]) => total + (from === null ? amount : 0) - (to === null ? amount : 0), opening);
  expect(sum, "the ledger's sum").toBe(gold);
  return { gold, opening, entries };
}
