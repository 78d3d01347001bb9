import { mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { exportWorld } from "../../src/scripts/export.ts";
import { type SyncReport, watchFolder } from "../../src/scripts/world-folder.ts";
import { type Files, readFiles, tempFolder, writeFiles } from "../support/folders.ts";
import { workshop } from "./workshop.ts";

const QUIET = { updated: [], removed: [], conflicts: [], faults: [] };

async function synced(files: Files, std?: Files) {
  const shop = await workshop(files, std);
  const report = await shop.sync();
  return Object.assign(shop, {
    report,
    write: (files: Files) => writeFiles(shop.world, files),
    remove: (name: string) => rmSync(join(shop.world, name), { recursive: true }),
    rename: (from: string, to: string) => renameSync(join(shop.world, from), join(shop.world, to)),
    exportTo: (folder: string) => exportWorld(shop.journal, folder, shop.std),
  });
}

describe("the three-way rule", () => {
  test("an unchanged world inspects nothing and writes nothing", async () => {
    const shop = await synced({ "town/a.lua": "use /std/lib/base" });
    await shop.journal.saved();
    const put = vi.spyOn(shop.journal, "put");
    expect(await shop.restart()).toEqual(QUIET);
    expect([shop.inspected, put.mock.calls]).toEqual([[], []]);
  });

  test("a changed file becomes a version; an unchanged one leaves an edit alone", async () => {
    const shop = await synced({ "a.lua": "one", "b.lua": "one" });
    shop.write({ "a.lua": "disk" });
    await shop.save("/b", "game");
    expect(await shop.restart()).toEqual({ ...QUIET, updated: ["/a"] });
    expect([shop.library.source("/a"), shop.text("/b")]).toEqual([{ path: "/a", version: 2, text: "disk" }, "game"]);
  });

  test("when both changed, the game stays live, the file is kept, and wizards are told once", async () => {
    const shop = await synced({ "a.lua": "one" });
    await shop.save("/a", "game");
    shop.write({ "a.lua": "disk" });
    expect((await shop.restart()).conflicts).toEqual([
      "/a changed both on disk and in the game. Version 2 by Ann stays live; the file is kept as version 3.",
    ]);
    expect([shop.text("/a"), await shop.library.version("/a", 3)]).toEqual(["game", "disk"]);
    expect((await shop.library.history("/a")).map(({ live }) => live)).toEqual([false, true, false]);
    expect(await shop.restart()).toEqual(QUIET);

    expect(await shop.save("/a", "disk")).toMatchObject({ version: 4 });
    shop.write({ "a.lua": "disk again" });
    expect(await shop.restart()).toEqual({ ...QUIET, updated: ["/a"] });
  });

  test("a new file does not replace a script made in the game", async () => {
    const shop = await synced({});
    await shop.save("/a", "game");
    expect(await shop.restart()).toEqual(QUIET);
    shop.write({ "a.lua": "disk" });
    expect([(await shop.restart()).conflicts.length, shop.text("/a")]).toEqual([1, "game"]);
  });

  test("deleting a file removes its script, unless it was edited in the game", async () => {
    const shop = await synced({ "a.lua": "one", "b.lua": "one" });
    await shop.save("/b", "game");
    shop.remove("a.lua");
    shop.remove("b.lua");
    expect(await shop.restart()).toEqual({
      ...QUIET,
      removed: ["/a"],
      conflicts: [expect.stringMatching(/^\/b: its file/)],
    });
    expect([shop.text("/a"), shop.text("/b"), await shop.restart()]).toEqual([undefined, "game", QUIET]);
    shop.write({ "a.lua": "one" });
    await shop.restart();
    expect(shop.library.source("/a")?.version).toBe(2);
  });

  test("a script removed in the game is not brought back by its old file", async () => {
    const shop = await synced({ "a.lua": "one" });
    await shop.library.remove("/a", "Ann");
    expect([await shop.restart(), shop.text("/a")]).toEqual([QUIET, undefined]);
  });

  test("a renamed file takes its number along, and two files may swap theirs", async () => {
    const shop = await synced({ "a.lua": "number 1", "b.lua": "number 2", "c.lua": "number 3" });
    shop.rename("c.lua", "aa.lua");
    shop.write({ "a.lua": "number 2", "b.lua": "number 1" });
    expect((await shop.restart()).faults).toEqual([]);
    expect([1, 2, 3].map((n) => shop.library.byNumber("room", n))).toEqual(["/b", "/a", "/aa"]);
  });

  test("a world's own file covers the package's, for as long as it is there", async () => {
    const shop = await synced({ "std/lib/base.lua": "mine" }, { "lib/base.lua": "base", "lib/more.lua": "more" });
    writeFiles(shop.std, { "lib/base.lua": "base 2", "lib/more.lua": "more 2" });
    await shop.restart();
    expect([shop.text("/std/lib/base"), shop.text("/std/lib/more")]).toEqual(["mine", "more 2"]);
    shop.remove("std");
    await shop.restart();
    expect(shop.text("/std/lib/base")).toBe("base 2");
  });

  test.each(["missing", "empty"])("a folder that is %s changes nothing", async (how) => {
    const shop = await synced({ "a.lua": "one", "std/lib/base.lua": "mine" });
    shop.remove(".");
    if (how === "empty") mkdirSync(shop.world);
    expect(await shop.restart()).toEqual({ ...QUIET, faults: [expect.stringContaining(`Cannot read ${shop.world}`)] });
    expect([shop.text("/a"), shop.text("/std/lib/base")]).toEqual(["one", "mine"]);
  });

  test("a linked folder is followed, but not in circles, and keeps its scripts when its target goes", async () => {
    const shop = await synced({});
    const area = tempFolder({ "a.lua": "one" });
    symlinkSync(area, join(shop.world, "area"));
    symlinkSync(shop.world, join(area, "loop"));
    expect(await shop.restart()).toEqual({ ...QUIET, updated: ["/area/a"] });
    rmSync(area, { recursive: true });
    expect(await shop.restart()).toEqual({ ...QUIET, faults: [expect.stringContaining("Cannot read")] });
  });
});

describe("loading", () => {
  test("changed files see each other", async () => {
    const shop = await synced({ "a.lua": "use /lib/z\ncall old", "lib/z.lua": "define old" });
    shop.write({ "a.lua": "use /lib/z\ncall new", "lib/z.lua": "define new" });
    expect(await shop.restart()).toEqual({ ...QUIET, updated: ["/a", "/lib/z"] });
  });

  test("a file that does not load leaves the old version, and is a fault until mended", async () => {
    const shop = await synced({ "a.lua": "one", "b.lua": "one" });
    shop.write({ "a.lua": "fail", "b.lua": "two" });
    expect(await shop.restart()).toEqual({ ...QUIET, updated: ["/b"], faults: ["/a:1: failed"] });
    expect([await shop.restart(), shop.text("/a")]).toEqual([{ ...QUIET, faults: ["/a:1: failed"] }, "one"]);
    shop.write({ "a.lua": "one" });
    expect([await shop.sync(), shop.library.faults.size]).toEqual([QUIET, 0]);
  });

  test("files are judged against the old version of a library whose new one fails", async () => {
    const shop = await synced({ "lib/z.lua": "define old" });
    shop.write({ "lib/z.lua": "define new\nfail", "a.lua": "use /lib/z\ncall old", "b.lua": "use /lib/z\ncall new" });
    expect(await shop.restart()).toEqual({
      ...QUIET,
      updated: ["/a"],
      faults: ["/lib/z:2: failed", "/b:2: no function new"],
    });
  });

  test("files that use each other in a circle are faults", async () => {
    const shop = await synced({ "lib/a.lua": "use /lib/b", "lib/b.lua": "use /lib/a" });
    expect([...shop.library.faults.keys()]).toEqual(["/lib/a", "/lib/b"]);
  });

  test("a file goes live when what it lacked is saved in the game", async () => {
    const shop = await synced({ "a.lua": "use /lib/b", "lib/b.lua": "use /lib/c" });
    await shop.save("/lib/c", "");
    expect([shop.text("/a"), shop.library.faults.size]).toEqual(["use /lib/b", 0]);
    expect(await shop.restart()).toEqual(QUIET);
  });

  test("a failed file never replaces a later edit in the game", async () => {
    const shop = await synced({ "a.lua": "use /lib/b" });
    await shop.save("/a", "game");
    await shop.save("/lib/b", "");
    expect([shop.text("/a"), (await shop.restart()).conflicts.length]).toEqual(["game", 1]);
  });

  test("of two files with one number, the second is a fault that names the first", async () => {
    const shop = await synced({ "a.lua": "number 1", "b.lua": "number 1" });
    expect(shop.report.faults).toEqual(["/b: room number 1 belongs to /a. Choose another number."]);
  });

  test.each([
    ["a.lua", Buffer.from("café", "latin1"), "a.lua is not UTF-8"],
    ["a.lua", Buffer.from("\ufeffone", "utf16le"), "a.lua is not UTF-8"],
    ["a.lua", "x".repeat(1001), "limits.script_bytes is 1000"],
    ["a (copy).lua", "two", '"/a (copy)" is not a valid script path'],
    ["b.LUA", "two", "must end in .lua"],
  ])("the file %s is a fault that says why (%#)", async (name, content, why) => {
    const shop = await synced({ "a.lua": "one" });
    shop.write({ [name]: content });
    expect(await shop.restart()).toEqual({ ...QUIET, faults: [expect.stringContaining(why)] });
  });

  test("other files are passed over, and an accent is one path however it is spelt", async () => {
    const others = [
      ".git/a.lua",
      "node_modules/b.lua",
      ".#c.lua",
      "#c.lua#",
      "c.lua~",
      "._c.lua",
      "c.lua.swp",
      "my notes.txt",
    ];
    const shop = await synced({ ...Object.fromEntries(others.map((name) => [name, "fail"])), "cafe\u0301.lua": "" });
    expect(shop.report).toEqual({ ...QUIET, updated: ["/std/lib/base", "/caf\u00e9"] });
  });
});

describe("export", () => {
  test("writes the live world byte for byte, less the package's files", async () => {
    const files = { "town/a.lua": "\ufeffone\r\ntwo 🐉\r\n", "b.lua": "", "c.lua": "\ufeff".padEnd(300, "x") };
    const shop = await synced(files, { "lib/base.lua": "base", "lib/more.lua": "more" });
    await shop.save("/std/lib/more", "edited");
    await shop.save("/home/ann/den", "den");
    const folder = tempFolder();
    expect(await shop.exportTo(folder)).toEqual({ written: 5, unchanged: 0, deleted: 0, faults: [] });
    expect(readFiles(folder)).toEqual({ ...files, "std/lib/more.lua": "edited", "home/ann/den.lua": "den" });
  });

  test("into the world's own folder makes the next start quiet, even after more edits", async () => {
    const shop = await synced({ "a.lua": "one", "b.lua": "one", "c.lua": "one", "std/lib/base.lua": "mine" });
    for (const path of ["/a", "/b", "/d"]) await shop.save(path, "game");
    await shop.save("/std/lib/base", "base");
    await shop.library.remove("/c", "Ann");
    expect(await shop.exportTo(shop.world)).toEqual({ written: 4, unchanged: 0, deleted: 1, faults: [] });
    await shop.save("/b", "later");
    expect([await shop.restart(), shop.text("/b")]).toEqual([QUIET, "later"]);
    expect(await shop.library.history("/a")).toHaveLength(2);
    shop.write({ "a.lua": "disk" });
    expect(await shop.restart()).toEqual({ ...QUIET, updated: ["/a"] });
  });

  test("leaves a file whose text the game has never had", async () => {
    const shop = await synced({ "a.lua": "one" });
    shop.write({ "a.lua": "an evening's work" });
    expect((await shop.exportTo(shop.world)).faults).toEqual([expect.stringContaining("a.lua was left as it is")]);
    expect(readFiles(shop.world)["a.lua"]).toBe("an evening's work");
  });
});

describe("watching", () => {
  async function watched(files: Files) {
    const shop = await synced(files);
    const reports: SyncReport[] = [];
    const cancel = watchFolder(shop.library, shop.world, (report) => reports.push(report), shop.std);
    onTestFinished(cancel);
    const next = () => vi.waitUntil(() => reports.shift(), { timeout: 15_000, interval: 10 });
    return { shop, next };
  }

  test("follows saves in place, saves by rename, new folders and deletions", async () => {
    const { shop, next } = await watched({ "town/a.lua": "one" });
    const updated = (path: string) => ({ ...QUIET, updated: [path] });
    for (const n of [1, 2]) {
      shop.write({ "town/a.lua": `in place ${n}` });
      expect(await next()).toEqual(updated("/town/a"));
      shop.rename("town/a.lua", "town/a.lua~");
      shop.write({ "town/a.tmp": `renamed ${n}` });
      shop.rename("town/a.tmp", "town/a.lua");
      expect(await next()).toEqual(updated("/town/a"));
      shop.write({ "wood/deep/b.lua": `new ${n}` });
      expect(await next()).toEqual(updated("/wood/deep/b"));
    }
    shop.remove("wood");
    expect(await next()).toEqual({ ...QUIET, removed: ["/wood/deep/b"] });
    expect(shop.library.source("/town/a")).toMatchObject({ version: 5, text: "renamed 2" });
  });

  test("reports a fault once", async () => {
    const { shop, next } = await watched({ "old.lua": "fail" });
    shop.write({ "a.lua": "fail" });
    expect(await next()).toEqual({ ...QUIET, faults: ["/a:1: failed"] });
    shop.write({ "b.lua": "" });
    expect(await next()).toEqual({ ...QUIET, updated: ["/b"] });
  });

  test("carries on when the whole folder goes and comes back", async () => {
    const { shop, next } = await watched({ "a.lua": "one" });
    shop.write({ "a.lua": "two" });
    await next();
    shop.remove(".");
    expect(await next()).toEqual({ ...QUIET, faults: [expect.stringContaining("Cannot read")] });
    shop.write({ "a.lua": "three" });
    expect(await next()).toEqual({ ...QUIET, updated: ["/a"] });
  });
});

test("a script whose library did not load says so", async () => {
  const shop = await synced({ "a.lua": "use /lib/b", "lib/b.lua": "use /lib/missing" });
  expect(shop.library.faults.get("/a")).toMatch(/\(\/lib\/b did not load\)$/);
  expect(shop.library.faults.get("/lib/b")).not.toContain("did not load");
});
