// `mummer account`: adds, renames, deletes and lists accounts, and resets passwords, whether or not the server runs.

import { text } from "node:stream/consumers";
import { type Command, Option } from "commander";
import stringWidth from "string-width";
import { Accounts } from "../../accounts/accounts.ts";
import { Admission } from "../../accounts/admission.ts";
import { type AccountChange, accountNamed, applyChange, deletionWarning, PROGRAM } from "../../accounts/changes.ts";
import { Hasher, type PasswordHash } from "../../accounts/passwords.ts";
import { ROLES, type Role } from "../../protocol/accounts.ts";
import { Refusal } from "../../protocol/errors.ts";
import type { Store } from "../../protocol/store.ts";
import { systemClock } from "../../runtime/clock.ts";
import { catalogueFiles, ENGLISH } from "../../scripts/catalogue-files.ts";
import { openStore } from "../../server/open-store.ts";
import type { Settings } from "../../server/settings.ts";
import { Catalogue } from "../../text/catalogue.ts";
import { erasePersonalData } from "../../world/personal-data.ts";
import { type StoreOptions, settingsOf, withStoreOptions } from "../folder-options.ts";
import { withJournal } from "../with-journal.ts";

export function addAccountCommand(program: Command): void {
  const account = program.command("account").description("add, rename, delete and list accounts, and set passwords");
  const withPassword = (command: Command): Command =>
    withStoreOptions(command.requiredOption("--password-stdin", "read the password from standard input"));

  withPassword(account.command("add <name>"))
    .description("add an account, even while sign-ups are closed")
    .addOption(new Option("--role <role>", "what it may do").choices(ROLES).default("player"))
    .action(async (name: string, options: StoreOptions & { role: Role }) =>
      make(settingsOf(options), { type: "add", name, role: options.role, password: await readPassword() }),
    );
  withPassword(account.command("passwd <name>"))
    .description("set an account's password")
    .action(async (name: string, options: StoreOptions) =>
      make(settingsOf(options), { type: "passwd", name, password: await readPassword() }),
    );
  withStoreOptions(account.command("rename <name> <new-name>"))
    .description("rename an account, which keeps all that it has")
    .action((name: string, to: string, options: StoreOptions) =>
      make(settingsOf(options), { type: "rename", name, to }),
    );
  withStoreOptions(account.command("delete <name>"))
    .description("delete an account with its personal data")
    .option("--yes", "go ahead; without it, only say what would be deleted")
    .action(remove);
  withStoreOptions(account.command("unban <address>"))
    .description("lift the ban of an address or a network")
    .action((address: string, options: StoreOptions) => make(settingsOf(options), { type: "unban", address }));
  withStoreOptions(account.command("list")).description("list the accounts and their roles").action(list);
}

async function make(settings: Settings, change: AccountChange): Promise<void> {
  const report = await openStore(settings, "write").then(
    (store) => changeStore(store, settings, change),
    async (failure: unknown) => (await import("../ask-server.ts")).askServer(settings.data, change, failure),
  );
  console.log(report);
}

function changeStore(store: Store, settings: Settings, change: AccountChange): Promise<string> {
  return withJournal(store, async (journal) => {
    const accounts = await Accounts.open(journal);
    const parts = { journal, clock: systemClock, accounts };
    const registry = { ...parts, admission: new Admission({ ...parts, settings }) };
    await registry.admission.load();
    const report = await applyChange(registry, PROGRAM, change);
    if (change.type !== "delete") return report;
    await journal.saved();
    for (const player of accounts.unfinishedDeletions()) await erasePersonalData(registry, player);
    return `${report} The character and its belongings go as soon as the world is running.`;
  });
}

async function remove(name: string, options: StoreOptions & { yes?: boolean }): Promise<void> {
  const settings = settingsOf(options);
  if (options.yes) return make(settings, { type: "delete", name });
  console.log(deletionWarning(accountNamed(await readAccounts(settings), name)));
  throw new Refusal("Nothing is deleted yet. If you are sure, add --yes.");
}

async function list(options: StoreOptions): Promise<void> {
  const all = (await readAccounts(settingsOf(options))).all();
  const width = all.reduce((widest, { name }) => Math.max(widest, stringWidth(name)), 0);
  for (const { name, role } of all) console.log(`${name}${" ".repeat(width - stringWidth(name))}  ${role}`);
  if (all.length === 0) console.error("There are no accounts yet.");
}

async function readAccounts(settings: Settings): Promise<Accounts> {
  return withJournal(await openStore(settings, "read"), (journal) => Accounts.open(journal));
}

/** Only its hash leaves this process. */
async function readPassword(): Promise<PasswordHash> {
  if (process.stdin.isTTY) console.error("Type the password, which will be visible, then Enter and Ctrl-D.");
  const password = (await text(process.stdin)).replace(/[\r\n]+$/, "");
  return new Hasher().hash(password, new Catalogue(catalogueFiles(ENGLISH)));
}
