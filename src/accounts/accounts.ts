// Every account, held in memory and saved through the journal.

import { hash, randomBytes, timingSafeEqual } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { type Account, byName, hasRole, keyOf, type Role } from "../protocol/accounts.ts";
import { Refusal } from "../protocol/errors.ts";
import { type ActorId, accountKey, accountOf, isPlayer, playerId } from "../protocol/ids.ts";
import type { Journal } from "../runtime/journal.ts";
import { catalogueFiles, ENGLISH } from "../scripts/catalogue-files.ts";
import { Catalogue } from "../text/catalogue.ts";
import { stripMarkup } from "../text/markup.ts";
import { newCode } from "./codes.ts";
import type { Display } from "./display.ts";
import { spellingOf } from "./look-alikes.ts";
import { NameIndex } from "./name-index.ts";
import { nameFault, shownName } from "./names.ts";
import { Hasher, type PasswordHash } from "./passwords.ts";

export interface AccountsOptions {
  /** scrypt's N for new passwords: a power of two. Tests lower it. */
  readonly cost?: number;
  /** The world's catalogue, which is opened after its accounts. Without it, refusals are in English. */
  readonly text?: () => Catalogue;
}

interface AccountRecord extends Account {
  readonly password: PasswordHash | null;
  /** The reason. */
  readonly ban: string | null;
  readonly muted: boolean;
  readonly display?: Display;
  readonly wasRenamed?: boolean;
  /** Lets the last browser that logged in do so again without the password. */
  readonly token?: { readonly hash: string; readonly expires: number } | null;
  /** Where a wizard or an admin last played from. */
  readonly address?: string | null;
}

/** What is left of a deleted account, so that its key is never given to another. */
interface Tombstone {
  /** It is "begun" until the player has been cleared out of the world. */
  readonly deletion: "begun" | "done";
}

type Stored = AccountRecord | Tombstone;

/** An account's name, or its player's id. */
type Who = string;

type Listener = (player: ActorId, change: "renamed" | "role" | "deleted") => void;

const TOKEN_MS = 30 * 24 * 60 * 60 * 1000;

/** Names match in any letter case, composed or not. Changing an account that does not exist is a Refusal. */
export class Accounts {
  private readonly journal: Journal;
  private readonly records = new Map<string, AccountRecord>();
  private readonly tombstones = new Map<string, Tombstone>();
  private readonly names = new NameIndex();
  private readonly listeners: Listener[] = [];
  private readonly hasher: Hasher;
  private readonly text: () => Catalogue;
  /** So that another node's change to the rest of a record is not lost. */
  private readonly unsaved = new Map<string, Partial<AccountRecord>>();
  private code: string | undefined;
  /** Rises with each change to any account. */
  revision = 0;

  static async open(journal: Journal, options: AccountsOptions = {}): Promise<Accounts> {
    return new Accounts(journal, await journal.scan<Stored>("accounts"), options);
  }

  private constructor(journal: Journal, records: [string, Stored][], options: AccountsOptions) {
    this.journal = journal;
    for (const [key, record] of records) this.hold(key, record);
    this.hasher = new Hasher(options.cost);
    let english: Catalogue | undefined;
    this.text = options.text ?? (() => (english ??= new Catalogue(catalogueFiles(ENGLISH))));
    journal.follow<Stored>("accounts", (news) => {
      this.revision++;
      for (const { key, record, contested } of news) {
        if (!record) continue;
        if (!contested) this.hold(key, record);
        else this.save(key, "deletion" in record ? record : { ...record, ...this.unsaved.get(key) });
      }
    });
  }

  /** No password is being hashed. */
  get idle(): boolean {
    return this.hasher.idle;
  }

  /** Makes an admin of whoever types it. There is one only while there is no admin. */
  get claimCode(): string | undefined {
    for (const { role } of this.records.values()) if (role === "admin") return undefined;
    this.code ??= newCode();
    return this.code;
  }

  /** The nodes of a cluster all use one. */
  useClaimCode(code: string): void {
    this.code = code;
  }

  /** The listener is called in the step in which the change is made, or in which another node's is learnt. */
  onChange(listener: Listener): void {
    this.listeners.push(listener);
  }

  /** By its present name. For a key or an id, use `of`. */
  find(name: string): Account | undefined {
    return this.withKey(this.names.keyOf(name));
  }

  of(player: ActorId): Account | undefined {
    return this.withKey(accountOf(player));
  }

  /** The key of the account with this name. Any other text is taken to be a key itself. */
  keyFor(typed: string): string {
    const account = this.findTyped(typed);
    return account ? keyOf(account) : accountKey(typed);
  }

  /** Like `find`, for a name in a command, whose accents may be left out: no two accounts differ by those alone. */
  findTyped(name: string): Account | undefined {
    const found = this.find(name);
    if (found) return found;
    const alike = this.findAlike(name.trim());
    return alike && spellingOf(alike.name) === spellingOf(name.trim()) ? alike : undefined;
  }

  /** An account for whose name this text could be taken. */
  findAlike(name: string): Account | undefined {
    return this.withKey(this.names.keysLike(name)[0]);
  }

  /** In order of name. */
  all(): Account[] {
    return [...this.records.values()].map(accountIn).sort(byName);
  }

  banned(): Account[] {
    return [...this.records.values()]
      .filter(({ ban }) => ban !== null)
      .map(accountIn)
      .sort(byName);
  }

  /** Those whose cards may show an earlier name. */
  renamed(): Account[] {
    return [...this.records.values()].filter(({ wasRenamed }) => wasRenamed).map(accountIn);
  }

  /** Why a new account, or else the one with this key, cannot take this name, if that is so, as markup. */
  newNameFault(name: string, own?: string): string | undefined {
    const taken = this.names.keyOf(name) === own ? undefined : this.find(name);
    const text = this.text();
    if (taken) return text.phrase("account-name-taken", { name: taken.name });
    const fault = nameFault(name.trim(), text);
    const shown = shownName(name.trim());
    const other =
      fault === undefined ? this.withKey(this.names.keysLike(shown).find((key) => key !== own))?.name : undefined;
    if (other === undefined) return fault;
    const key = spellingOf(other) === spellingOf(shown) ? "account-name-accents" : "account-name-alike";
    return text.phrase(key, { name: shown, other });
  }

  /** `admit` runs in the step that makes the account, and may refuse it. */
  async create(name: string, password: string, role: Role, admit?: () => void): Promise<Account> {
    refuse(this.newNameFault(name));
    const hashed = await this.hash(password);
    return this.journal.exclusive(() => this.add(name, role, hashed, admit));
  }

  /** It needs `journal.exclusive`, as do `rename` and `delete`. */
  add(name: string, role: Role, password: PasswordHash | null, admit?: () => void): Account {
    // Somebody else may have taken the name during the hashing.
    refuse(this.newNameFault(name));
    admit?.();
    const key = this.freeKey(name);
    const record = { name: shownName(name.trim()), key, role, password, ban: null, muted: false };
    this.save(key, record);
    return accountIn(record);
  }

  /** The key stays, and with it the player, the home and all that refers to either. */
  rename(who: Who, typed: string): Account {
    const record = this.existing(who);
    const changes = { name: shownName(typed.trim()), key: keyOf(record), wasRenamed: true };
    if (changes.name === record.name) throw new Refusal(`${record.name} has that name already.`);
    refuse(this.newNameFault(typed, changes.key));
    // The program takes no lock while it decides. This makes its commit fail if a node has just signed the name up.
    if (!this.journal.isShared) this.journal.delete("accounts", this.freeKey(typed));
    this.change(who, changes);
    return accountIn({ ...record, ...changes });
  }

  /** Refuses the last admin. Whoever listens is to clear the player away, and then call `endDeletion`. */
  delete(who: Who): void {
    const record = this.existing(who);
    const isAnotherAdmin = (other: AccountRecord): boolean => other !== record && isWorkingAdmin(other);
    if (record.role === "admin" && ![...this.records.values()].some(isAnotherAdmin))
      throw new Refusal("The game needs an admin. Make another first.");
    this.save(keyOf(record), { deletion: "begun" });
  }

  /** The players of deleted accounts who have yet to be cleared away. */
  unfinishedDeletions(): ActorId[] {
    return [...this.tombstones].filter(([, { deletion }]) => deletion === "begun").map(([key]) => playerId(key));
  }

  endDeletion(player: ActorId): void {
    this.save(accountOf(player), { deletion: "done" });
  }

  /** Nobody can log in to it until it is given a password. */
  createWithoutPassword(name: string, role: Role): Account {
    return this.add(name, role, null);
  }

  async verify(name: string, password: string): Promise<boolean> {
    const current = (): PasswordHash | null | undefined => this.recordOf(name)?.password;
    const stored = current();
    // A password that was changed during the hashing no longer counts.
    return !!stored && (await this.hasher.matches(password, stored)) && isDeepStrictEqual(current(), stored);
  }

  /** Refuses what cannot be a password. */
  hash(password: string): Promise<PasswordHash> {
    return this.hasher.hash(password, this.text());
  }

  async setPassword(who: Who, password: string): Promise<void> {
    const player = playerId(keyOf(this.existing(who)));
    this.setPasswordHash(player, await this.hash(password));
  }

  setPasswordHash(who: Who, password: PasswordHash): void {
    this.change(who, { password, token: null });
  }

  /** It takes the place of any earlier one. */
  issueToken(name: string, now: number): string {
    const token = `${keyOf(this.existing(name))}.${randomBytes(32).toString("base64url")}`;
    this.change(name, { token: { hash: hash("sha256", token), expires: now + TOKEN_MS } });
    return token;
  }

  holderOf(token: string, now: number): Account | undefined {
    const record = this.records.get(token.split(".", 1)[0] ?? "");
    const holds = record?.token?.hash === hash("sha256", token) && record.token.expires > now && record.ban === null;
    return holds ? accountIn(record) : undefined;
  }

  revokeToken(who: Who): void {
    if (this.recordOf(who)?.token) this.change(who, { token: null });
  }

  setRole(name: string, role: Role): void {
    this.change(name, { role, ...(!hasRole(role, "wizard") && { address: null }) });
  }

  /** It is kept only for wizards and admins, whom no ban of an address may lock out. */
  noteAddress(who: Who, address: string): void {
    const record = this.recordOf(who);
    if (record && hasRole(record.role, "wizard") && record.address !== address) this.change(who, { address });
  }

  /** Where each wizard and admin who can log in last played from. */
  staffAddresses(): { readonly role: Role; readonly address: string }[] {
    return [...this.records.values()].flatMap(({ role, address, ban }) =>
      address && ban === null ? { role, address } : [],
    );
  }

  claim(name: string, code: string): boolean {
    const expected = Buffer.from(this.claimCode ?? "");
    const given = Buffer.from(code.trim().toUpperCase());
    if (given.length === 0 || given.length !== expected.length || !timingSafeEqual(given, expected)) return false;
    this.setRole(name, "admin");
    return true;
  }

  /** An undefined reason lifts the ban. */
  setBan(name: string, reason: string | undefined): void {
    this.change(name, { ban: reason ?? null });
  }

  banOf(name: string): string | undefined {
    return this.recordOf(name)?.ban ?? undefined;
  }

  setMuted(name: string, muted: boolean): void {
    this.change(name, { muted });
  }

  isMuted(who: Who): boolean {
    return this.recordOf(who)?.muted ?? false;
  }

  setDisplay(who: Who, display: Display): void {
    this.change(who, { display });
  }

  displayOf(name: string): Display {
    return this.recordOf(name)?.display ?? {};
  }

  /** `ann`, or `ann2` if an earlier Ann had that. No name holds a digit. */
  private freeKey(name: string): string {
    const first = accountKey(name.trim());
    let key = first;
    for (let number = 2; this.records.has(key) || this.tombstones.has(key); number++) key = first + number;
    return key;
  }

  private withKey(key: string | undefined): Account | undefined {
    const record = this.records.get(key ?? "");
    return record && accountIn(record);
  }

  private recordOf(who: Who): AccountRecord | undefined {
    return this.records.get((isPlayer(who) ? accountOf(who) : this.names.keyOf(who)) ?? "");
  }

  private existing(who: Who): AccountRecord {
    const record = this.recordOf(who);
    if (!record) throw new Refusal(`There is no account named ${who}.`);
    return record;
  }

  private change(who: Who, changes: Partial<AccountRecord>): void {
    const record = this.existing(who);
    const key = keyOf(record);
    const unsaved = { ...this.unsaved.get(key), ...changes };
    this.unsaved.set(key, unsaved);
    this.save(key, { ...record, ...changes });
    this.journal.afterSaved(() => this.unsaved.get(key) === unsaved && this.unsaved.delete(key));
  }

  private hold(key: string, stored: Stored): void {
    const old = this.records.get(key);
    const record = "deletion" in stored ? undefined : stored;
    if (old?.name !== record?.name) {
      if (old) this.names.remove(old.name, key);
      if (record) this.names.add(record.name, key);
    }
    if ("deletion" in stored) {
      this.records.delete(key);
      this.tombstones.set(key, stored);
    } else this.records.set(key, stored);
    if (!old) return;
    for (const listener of this.listeners) {
      if (!record) listener(playerId(key), "deleted");
      if (record && record.name !== old.name) listener(playerId(key), "renamed");
      if (record && record.role !== old.role) listener(playerId(key), "role");
    }
  }

  private save(key: string, stored: Stored): void {
    if ("role" in stored && stored.role === "admin") this.code = undefined;
    this.revision++;
    this.journal.put("accounts", key, stored);
    this.hold(key, stored);
  }
}

function accountIn({ name, role, key }: AccountRecord): Account {
  return key === undefined || key === accountKey(name) ? { name, role } : { name, role, key };
}

function isWorkingAdmin({ role, ban }: AccountRecord): boolean {
  return role === "admin" && ban === null;
}

function refuse(fault: string | undefined): void {
  if (fault !== undefined) throw new Refusal(stripMarkup(fault));
}
