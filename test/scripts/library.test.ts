import { setImmediate as tick } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { inspectToy, workshop } from "./workshop.ts";

test("versions count from 1 for each path, with author and time", async () => {
  const shop = await workshop();
  const time = shop.clock.now();
  for (let n = 1; n <= 11; n++)
    expect(await shop.save("/a", `text ${n}`)).toEqual({ status: "saved", version: n, broke: [] });
  expect(await shop.save("/a/b", "other")).toMatchObject({ version: 1 });
  await shop.reopen();
  const history = await shop.library.history("/a");
  expect(history).toEqual(
    Array.from({ length: 11 }, (_, i) => ({ version: i + 1, author: "Ann", time, live: i === 10 })),
  );
  expect(await shop.library.version("/a", 2)).toBe("text 2");
  expect(await shop.library.version("/a", 12)).toBeUndefined();
  expect([...shop.library.paths()]).toEqual(["/a", "/a/b"]);
});

test("the source that passed its trial is the one that goes live, and stays the same object", async () => {
  const shop = await workshop();
  await shop.save("/lib/a", "");
  await shop.save("/b", "use /lib/a");
  await shop.save("/lib/a", "use /nothing");
  await shop.save("/lib/a", "changed");
  expect(shop.library.source("/b")).toBe(shop.inspected[1]);
  expect(shop.library.source("/lib/a")).toBe(shop.inspected[3]);
});

test.each([
  ["/a", "fine\nfail", "/a:2: failed"],
  ["/a", "use /a", "/a:1: /a uses itself"],
  ["/a", "é".repeat(501), "/a: the script is too long, at 1002 bytes (limits.script_bytes is 1000)"],
  ["/b/../a", "fine", '"/b/../a" is not a valid script path'],
])("a refused save to %s changes nothing (%#)", async (path, text, message) => {
  const shop = await workshop();
  await shop.save("/a", "old");
  const stamp = shop.library.stamp("/a");
  expect(await shop.save(path, text)).toEqual({ status: "refused", message: expect.stringContaining(message) });
  expect([shop.text("/a"), shop.library.stamp("/a"), shop.library.faults.size]).toEqual(["old", stamp, 0]);
  expect(shop.changes).toHaveLength(1);
  expect(await shop.save("/a", "new")).toMatchObject({ version: 2 });
});

test("of two saves based on one version, the second is a conflict", async () => {
  const shop = await workshop();
  for (const basedOn of [0, 1]) {
    const results = await Promise.all([shop.save("/a", "mine", basedOn), shop.save("/a", "yours", basedOn)]);
    expect(results).toEqual([
      { status: "saved", version: basedOn + 1, broke: [] },
      { status: "conflict", live: { path: "/a", version: basedOn + 1, text: "mine" }, author: "Ann" },
    ]);
  }
});

test("a change reaches everything that uses it, and nothing else", async () => {
  const shop = await workshop();
  await shop.save("/lib/low", "");
  await shop.save("/lib/mid", "use /lib/low");
  await shop.save("/top", "use /lib/mid");
  await shop.save("/apart", "");
  const stamps = () => ["/lib/low", "/lib/mid", "/top", "/apart", "/absent"].map((path) => shop.library.stamp(path));
  expect(stamps()).toEqual([1, 2, 3, 4, 0]);
  await shop.save("/lib/low", "define lively");
  expect(shop.changes.at(-1)).toEqual(["/lib/low", "/lib/mid", "/top"]);
  expect(stamps()).toEqual([5, 5, 5, 4, 0]);
  await shop.reopen();
  expect(stamps()).toEqual([5, 5, 5, 4, 0]);
  expect(shop.library.summary("/top")).toEqual({ uses: ["/lib/mid", "/lib/low"], number: undefined, lively: true });
  expect(shop.inspected).toEqual([]);
});

test("a save that breaks a dependent says so, and the fault lasts until it is mended", async () => {
  const shop = await workshop();
  await shop.save("/lib/a", "define greet");
  await shop.save("/b", "use /lib/a\ncall greet");
  const message = "/b:2: no function greet";
  expect(await shop.save("/lib/a", "")).toEqual({ status: "saved", version: 2, broke: [{ path: "/b", message }] });
  const stamp = shop.library.stamp("/b");
  await shop.reopen();
  expect([...shop.library.faults]).toEqual([["/b", message]]);
  expect(shop.library.stamp("/b")).toBe(stamp);
  await shop.save("/lib/a", "define greet");
  expect(shop.library.faults.size).toBe(0);
});

test("a broken script that loads at the next start is mended", async () => {
  const shop = await workshop();
  await shop.save("/lib/a", "define greet");
  await shop.save("/b", "use /lib/a\ncall greet");
  await shop.save("/lib/a", "");
  await shop.reopen(() => ({ uses: ["/lib/a"], number: undefined, lively: false }));
  expect(shop.library.faults.size).toBe(0);
});

test("a script that did without a library is reloaded when it appears", async () => {
  const shop = await workshop();
  await shop.save("/a", "try /lib/extra");
  await shop.save("/lib/extra", "define lively");
  expect(shop.changes.at(-1)).toEqual(["/a", "/lib/extra"]);
  expect(shop.library.summary("/a")?.lively).toBe(true);
});

test("a removed script keeps its history, frees its number and can be made again", async () => {
  const shop = await workshop();
  await shop.save("/lib/a", "");
  await shop.save("/b", "use /lib/a\nnumber 4");
  const broke = [{ path: "/b", message: "/b:1: no script at /lib/a" }];
  expect(await shop.library.remove("/lib/a", "Bob")).toEqual({ status: "removed", broke });
  expect(await shop.library.remove("/lib/a", "Bob")).toEqual({ status: "absent" });
  await shop.reopen();
  expect([shop.library.source("/lib/a"), shop.library.stamp("/lib/a")]).toEqual([undefined, 0]);
  expect(await shop.library.history("/lib/a")).toMatchObject([{ author: "Ann", live: false, note: "removed by Bob" }]);
  expect(await shop.save("/lib/a", "back", 1)).toEqual({ status: "saved", version: 2, broke: [] });
  expect(shop.library.faults.size).toBe(0);
  await shop.library.remove("/b", "Bob");
  expect(shop.library.byNumber("room", 4)).toBeUndefined();
});

test("a number belongs to one script of each kind", async () => {
  const shop = await workshop();
  await shop.save("/items/lamp", "number 7");
  expect(await shop.save("/npcs/cat", "number 7")).toMatchObject({ status: "saved" });
  expect(await shop.save("/items/rope", "number 7")).toEqual({
    status: "refused",
    message: "/items/rope: item number 7 belongs to /items/lamp. Choose another number.",
  });
  await shop.save("/items/lamp", "number 8");
  await shop.save("/items/rope", "number 7");
  await shop.reopen();
  expect([7, 8, 9].map((n) => shop.library.byNumber("item", n))).toEqual(["/items/rope", "/items/lamp", undefined]);
});

test("a dependent cannot take a number through a change to its library", async () => {
  const shop = await workshop();
  await shop.save("/lib/a", "");
  await shop.save("/items/lamp", "number 7");
  await shop.save("/items/rope", "use /lib/a");
  expect(await shop.save("/lib/a", "number 7")).toMatchObject({ broke: [{ path: "/items/rope" }] });
  expect(shop.library.byNumber("item", 7)).toBe("/items/lamp");
  await shop.save("/items/lamp", "number 8");
  expect([shop.library.byNumber("item", 7), shop.library.faults.size]).toEqual(["/items/rope", 0]);
});

test("the world runs on the old code while many dependents are tried", async () => {
  const shop = await workshop();
  await shop.save("/lib/a", "old");
  for (let n = 0; n < 30; n++) await shop.save(`/room${n}`, "use /lib/a");
  await shop.reopen((path, read) => {
    for (const end = performance.now() + 1; performance.now() < end; );
    return inspectToy(path, read);
  });
  const saving = shop.save("/lib/a", "new");
  await tick();
  expect([shop.text("/lib/a"), shop.library.idle]).toEqual(["old", false]);
  await saving;
  expect([shop.text("/lib/a"), shop.library.idle]).toEqual(["new", true]);
});

test("after any edits, summaries and faults are what a fresh trial gives, and stamps have followed", async () => {
  const shop = await workshop();
  const name = fc.constantFrom("a", "b", "c", "d");
  const line = fc.tuple(fc.constantFrom("use", "try", "define", "call"), name);
  const edit = fc.tuple(name, fc.option(fc.array(line, { maxLength: 2 })));
  let round = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(edit, { maxLength: 30, size: "max" }), async (edits) => {
      const area = `/r${round++}/`;
      const seen = new Map<string, { code: string; stamp: number }>();
      for (const [name, lines] of edits) {
        if (lines) await shop.save(area + name, lines.map(([word, name]) => `${word} ${area}${name}`).join("\n"));
        else await shop.library.remove(area + name, "Ann");
        const { library } = shop;
        for (const path of [...library.paths()].filter((path) => path.startsWith(area))) {
          const loaded: unknown[] = [];
          let fresh: unknown;
          try {
            fresh = inspectToy(path, (wanted) =>
              loaded.push(library.source(wanted)) ? library.source(wanted) : undefined,
            );
          } catch (error) {
            fresh = (error as Error).message;
          }
          expect(library.faults.get(path) ?? library.summary(path)).toEqual(fresh);
          const now = { code: JSON.stringify(loaded), stamp: library.stamp(path) };
          const before = seen.get(path);
          if (before && before.code !== now.code) expect(now.stamp).toBeGreaterThan(before.stamp);
          seen.set(path, now);
        }
      }
    }),
  );
  const state = () =>
    [...shop.library.paths()].sort().map((path) => [shop.library.stamp(path), shop.library.faults.get(path)]);
  const before = state();
  await shop.reopen();
  expect(state()).toEqual(before);
});
