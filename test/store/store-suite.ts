// What every store must do, whatever database is behind it.

import fc from "fast-check";
import { pack } from "msgpackr";
import { expect, onTestFinished, test } from "vitest";
import { COLLECTIONS, type Collection, type Page, rowKey, type Store, type Write } from "../../src/protocol/store.ts";
import { numberOf } from "../../src/protocol/values.ts";
import { encodeRecord } from "../../src/runtime/records.ts";

/** Makes an empty database, and gives a function that opens it. */
export type NewDatabase = () => Promise<() => Promise<Store>>;

export const put = (key: string, text: string, collection: Collection = "objects"): Write => ({
  collection,
  key,
  value: Buffer.from(text),
});

export async function contents(store: Store, prefix = "", collection: Collection = "objects") {
  return (await store.scan(collection, prefix)).map(([key, value]) => [key, Buffer.from(value).toString()]);
}

export function storeSuite(newDatabase: NewDatabase): void {
  async function opened(open?: () => Promise<Store>) {
    const store = await (open ?? (await newDatabase()))();
    onTestFinished(() => store.close());
    return store;
  }

  test("each collection keeps its own records", async () => {
    const store = await opened();
    // PostgreSQL's store reads places and timers, to file them by zone.
    const recordOf = (collection) => pack({ id: `/${collection}`, actor: "/room", parent: null });
    await store.commit(COLLECTIONS.map((collection) => ({ collection, key: "key", value: recordOf(collection) })));
    for (const collection of COLLECTIONS) {
      const found = (await store.scan(collection, "")).map(([key, value]) => [key, Buffer.from(value)]);
      expect(found).toEqual([["key", recordOf(collection)]]);
    }
  });

  test("writes apply in order, and deleting nothing is no fault", async () => {
    const store = await opened();
    const remove = (key: string): Write => ({ collection: "objects", key, value: null });
    await store.commit([put("a", "1"), put("a", "2"), put("b", "1"), remove("b"), remove("c")]);
    await store.commit([]);
    expect(await contents(store)).toEqual([["a", "2"]]);
    expect(await store.get("objects", "b")).toBeUndefined();
  });

  test.each([
    ["empty", new Uint8Array(0)],
    ["every byte", Uint8Array.from({ length: 256 }, (_, i) => i)],
    ["a view of a larger buffer", new Uint8Array([1, 2, 3, 4]).subarray(1, 3)],
    ["4 MiB", new Uint8Array(4 << 20).fill(7)],
  ])("a value comes back as it went in: %s", async (_, value) => {
    const store = await opened();
    await store.commit([{ collection: "objects", key: "k", value }]);
    expect(Buffer.from(value).equals((await store.get("objects", "k")) as Uint8Array)).toBe(true);
    expect((await store.scan("objects", "k")).map(([, found]) => Buffer.compare(found, value))).toEqual([0]);
  });

  test("any keys scan by exact prefix, in code point order", async () => {
    const store = await opened();
    const odd = fc.constantFrom(..."aA%_\\'\"\n\0é\ufeff\uffff🐉\u{10ffff}1.");
    const key = fc.oneof(fc.string({ unit: odd, maxLength: 3 }), fc.string({ unit: "binary", maxLength: 4 }));
    const all = new Set<string>();
    await fc.assert(
      fc.asyncProperty(fc.array(key), fc.string({ unit: odd, maxLength: 2 }), async (keys, prefix) => {
        await store.commit(keys.map((key) => put(key, key)));
        for (const key of keys) all.add(key);
        const expected = [...all].filter((key) => key.startsWith(prefix));
        expected.sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
        expect(await contents(store, prefix)).toEqual(expected.map((key) => [key, key]));
        for (const key of keys) expect(Buffer.from((await store.get("objects", key)) ?? "?").toString()).toBe(key);
      }),
    );
  });

  test("a page of a scan is the records after a key, up to a limit", async () => {
    const store = await opened();
    const key = fc.string({ unit: fc.constantFrom(..."ab\0\uffff🐉"), maxLength: 3 });
    await store.commit(fc.sample(key, { numRuns: 200, seed: 1 }).map((each) => put(each, "")));
    const keysOf = async (prefix: string, page?: Page) => (await store.scan("objects", prefix, page)).map(([it]) => it);
    await fc.assert(
      fc.asyncProperty(key, key, fc.nat(5), async (prefix, after, limit) => {
        const later = (await keysOf(prefix)).filter((it) => Buffer.compare(Buffer.from(it), Buffer.from(after)) > 0);
        expect(await keysOf(prefix, { after, limit })).toEqual(later.slice(0, limit));
      }),
    );
  });

  test("rows scan by key, and those with a rank by falling rank and then key", async () => {
    const store = await opened();
    const key = fc.string({ unit: fc.constantFrom(..."aB\n\0\uffff🐉"), minLength: 1, maxLength: 2 });
    const rank = fc.constantFrom(
      null,
      0,
      { float: "-0" },
      1,
      { float: 1 },
      -1,
      0.1,
      2 ** 53,
      -Number.MAX_VALUE,
      5e-324,
    );
    const change = fc.tuple(fc.constantFrom("s", "s1"), key, fc.option(rank, { nil: undefined }));
    const ranks = new Map<string, number | undefined>();
    const keysOf = async (page?: Page) => (await store.scan("rows", "s\n", page)).map(([it]) => it);
    await fc.assert(
      fc.asyncProperty(fc.array(change), fc.nat(40), async (changes, limit) => {
        const writes = changes.map(([set, key, rank]): Write => {
          if (rank === undefined) ranks.delete(rowKey(set, key));
          else ranks.set(rowKey(set, key), numberOf(rank));
          return {
            collection: "rows",
            key: rowKey(set, key),
            value: rank === undefined ? null : encodeRecord({ rank }),
          };
        });
        await store.commit(writes);
        const byKey = [...ranks.keys()].filter((it) => it.startsWith("s\n"));
        byKey.sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
        const byRank = byKey.filter((it) => ranks.get(it) !== undefined).sort((a, b) => ranks.get(b) - ranks.get(a));
        expect(await keysOf({ after: byKey[0], limit })).toEqual(byKey.slice(1, limit + 1));
        expect(await keysOf({ byRank: true, limit })).toEqual(byRank.slice(0, limit));
      }),
      { numRuns: 40 },
    );
  });

  test("a page of rows ends with the one that passes its bytes", async () => {
    const store = await opened();
    const value = (rank: number) => encodeRecord({ rank, value: "x".repeat(5000) });
    await store.commit([1, 2, 3, 4].map((n) => ({ collection: "rows", key: rowKey("s", `${n}`), value: value(n) })));
    const keysOf = async (page: Page) => (await store.scan("rows", "s\n", page)).map(([key]) => key.at(-1)).join("");
    const two = 2 * value(1).length;
    expect(await keysOf({ bytes: two - 1 })).toBe("12");
    expect(await keysOf({ bytes: two, byRank: true })).toBe("432");
    expect(await keysOf({ bytes: two, limit: 1 })).toBe("1");
  });

  test("a commit that fails part way leaves nothing, and the next one works", async () => {
    const store = await opened();
    await store.commit([put("a", "old")]);
    await expect(store.commit([put("a", "new"), put("b", "new", "missing" as Collection)])).rejects.toThrow();
    await store.commit([put("c", "later")]);
    expect(await contents(store)).toEqual([
      ["a", "old"],
      ["c", "later"],
    ]);
  });

  test("closing finishes what was begun, and the records are there next time", async () => {
    const open = await newDatabase();
    const first = await opened(open);
    await Promise.all([first.commit([put("a", "kept")]), first.close()]);
    await expect(first.get("objects", "a")).rejects.toThrow(/closed/);
    expect(await contents(await opened(open))).toEqual([["a", "kept"]]);
  });
}
