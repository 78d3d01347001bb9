// A library on a real store, with a toy language in place of Lua.

import { onTestFinished } from "vitest";
import { DEFAULT_LIMITS } from "../../src/protocol/limits.ts";
import { Journal } from "../../src/runtime/journal.ts";
import { VirtualClock } from "../../src/runtime/virtual-clock.ts";
import { Library } from "../../src/scripts/library.ts";
import type { Inspect, Source } from "../../src/scripts/source.ts";
import { readWorld } from "../../src/scripts/world-folder.ts";
import { openSqliteStore } from "../../src/store/sqlite-store.ts";
import { type Files, tempFolder } from "../support/folders.ts";

/** Lines are `use PATH`, `try PATH` (which may be absent), `define NAME`, `call NAME`, `number N` and `fail`. */
export const inspectToy: Inspect = (top, read) => {
  const uses = new Set<string>();
  const defined = new Set<string | undefined>();
  let number: number | undefined;
  const load = (path: string, loading: string[]) => {
    for (const [index, line] of (read(path)?.text ?? "").split("\n").entries()) {
      const [word, argument = ""] = line.split(" ");
      const fail = (why: string) => {
        throw new Error(`${path}:${index + 1}: ${why}`);
      };
      if (word === "fail") fail("failed");
      if (word === "number") number = Number(argument);
      if (word === "define") defined.add(argument);
      if (word === "call" && !defined.has(argument)) fail(`no function ${argument}`);
      if (word === "use" && !read(argument)) fail(`no script at ${argument}`);
      if ((word === "use" || word === "try") && read(argument)) {
        if (loading.includes(argument)) fail(`${argument} uses itself`);
        uses.add(argument);
        load(argument, [...loading, argument]);
      }
    }
  };
  load(top, [top]);
  return { uses: [...uses], number, lively: defined.has("lively") };
};

export async function workshop(files: Files = {}, stdFiles: Files = { "lib/base.lua": "base" }) {
  const store = await openSqliteStore(":memory:");
  const clock = new VirtualClock();
  const journal = new Journal({ store, clock, onFailure() {}, onRecovery() {} });
  onTestFinished(() => journal.saved().then(() => store.close()));
  const open = async (inspect = inspectToy) => {
    const library = await Library.open({
      journal,
      clock,
      limits: { ...DEFAULT_LIMITS, script_bytes: 1000 },
      inspect(path, read) {
        shop.inspected.push(read(path) as Source);
        return inspect(path, read);
      },
    });
    await library.retryBroken();
    library.onChange((paths) => shop.changes.push(paths.toSorted()));
    return library;
  };
  const shop = {
    journal,
    clock,
    world: tempFolder({ "mummer.toml": "", ...files }),
    std: tempFolder(stdFiles),
    library: undefined as unknown as Library,
    inspected: [] as Source[],
    changes: [] as string[][],
    text: (path: string) => shop.library.source(path)?.text,
    save: (path: string, text: string, basedOn?: number) => shop.library.save({ path, text, author: "Ann", basedOn }),
    sync: async () => shop.library.sync(await readWorld(shop.world, shop.std)),
    async reopen(inspect?: Inspect) {
      shop.inspected = [];
      shop.library = await open(inspect);
    },
    restart: () => shop.reopen().then(shop.sync),
  };
  await shop.reopen();
  return shop;
}
