// A world folder and its data folder, which last until they are discarded or the benchmarks end.

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { stringify } from "smol-toml";
import { Accounts } from "../src/accounts/accounts.ts";
import { withJournal } from "../src/cli/with-journal.ts";
import type { Limits } from "../src/protocol/limits.ts";
import { openSqliteStore } from "../src/store/sqlite-store.ts";
import { range } from "./benchmark.ts";

export type Scripts = Readonly<Record<string, string>>;

export interface Setup {
  /** How many accounts there are besides Admin's and Bystander's. `nameOf` names them. */
  readonly players?: number;
  readonly limits?: Partial<Limits>;
}

export const PASSWORD = "open-sesame";

export const ROOM = `
  add_exit("north", "/start")
  function short() return "Market square" end
  function long() return "Stalls crowd the square. The bell has been rung " .. (state.rung or 0) .. " times." end`;

/** Thousands of logins at the real cost of a hash would take minutes, and none is timed. */
const PASSWORD_COST = 16;

/** Numbers as letters, since names have no digits. */
export function nameOf(number: number): string {
  return `b${String(number).replace(/\d/g, (digit) => "abcdefghij".charAt(Number(digit)))}`;
}

export class Folder {
  private readonly top = mkdtempSync(join(tmpdir(), "mummer-bench-"));
  readonly world = join(this.top, "world");
  readonly data = join(this.top, "data");

  /** The settings are the defaults, but for the limits on the rate of input and on one address. */
  static async make(scripts: Scripts, { players = 0, limits }: Setup = {}): Promise<Folder> {
    const folder = new Folder();
    process.on("exit", folder.discard);
    for (const [path, text] of Object.entries({ "/start": ROOM, ...scripts })) {
      mkdirSync(dirname(join(folder.world, path)), { recursive: true });
      writeFileSync(join(folder.world, `${path}.lua`), text);
    }
    const unlimited = { commands_per_second: 0, connections_per_address: 0, logins_per_minute: 0, ...limits };
    writeFileSync(join(folder.world, "mummer.toml"), stringify({ start: "/start", limits: unlimited }));
    await withJournal(await openSqliteStore(folder.data), async (journal) => {
      const accounts = await Accounts.open(journal, { cost: PASSWORD_COST });
      await accounts.create("Admin", PASSWORD, "admin");
      for (const name of ["Bystander", ...range(players).map(nameOf)]) await accounts.create(name, PASSWORD, "player");
    });
    return folder;
  }

  readonly discard = (): void => {
    process.off("exit", this.discard);
    rmSync(this.top, { recursive: true, force: true, maxRetries: 3 });
  };
}
