// Who may sign up, and who may log in from where.

import { type Account, hasRole, type SignUps } from "../protocol/accounts.ts";
import type { Limits } from "../protocol/limits.ts";
import { type Cancel, type Clock, HOUR_MS } from "../runtime/clock.ts";
import type { Journal } from "../runtime/journal.ts";
import { trimRegularly } from "../runtime/trimming.ts";
import type { Accounts } from "./accounts.ts";
import { type AddressBan, AddressBans } from "./address-bans.ts";
import { writeAudit } from "./audit.ts";
import { typedCode } from "./codes.ts";
import { Network } from "./networks.ts";
import { Register } from "./register.ts";
import { Visits } from "./visits.ts";

export interface AdmissionSettings {
  readonly sign_ups: SignUps;
  readonly logins_days: number;
  readonly limits: Limits;
}

export interface AdmissionOptions {
  readonly journal: Journal;
  readonly clock: Clock;
  readonly accounts: Accounts;
  readonly settings: AdmissionSettings;
}

export class Admission {
  readonly bans: AddressBans;
  /** Each is under its code. */
  readonly invitations: Register;
  readonly visits: Visits;
  private readonly options: AdmissionOptions;
  private known: { readonly revision: number; readonly staff: readonly Network[] | undefined } | undefined;

  constructor(options: AdmissionOptions) {
    const { journal, clock, settings } = options;
    this.options = options;
    this.bans = new AddressBans(journal, clock);
    this.invitations = new Register(journal, clock, "invitation ");
    this.visits = new Visits({ journal, clock, limits: settings.limits, days: settings.logins_days });
  }

  async load(): Promise<void> {
    await Promise.all([this.bans.load(), this.invitations.load()]);
  }

  /** A world with no admin is never quite closed: its claim code serves as an invitation. */
  get signUps(): SignUps {
    const { settings, accounts } = this.options;
    return settings.sign_ups === "closed" && accounts.claimCode !== undefined ? "invitation" : settings.sign_ups;
  }

  isInvitation(typed: string): boolean {
    const code = typedCode(typed);
    if (code === this.options.accounts.claimCode) return true;
    return this.options.settings.sign_ups === "invitation" && this.invitations.get(code) !== undefined;
  }

  /** Uses the invitation up, or gives false. It needs `journal.exclusive`. */
  redeem(typed: string, name: string): boolean {
    if (!this.isInvitation(typed)) return false;
    const invitation = this.invitations.get(typedCode(typed));
    if (!invitation) return true;
    this.invitations.delete(typedCode(typed));
    writeAudit(this.options, name, `signed up with an invitation from ${invitation.by}`);
    return true;
  }

  /** No ban of an address holds for a wizard or an admin. */
  banOn(address: string, account?: Account): AddressBan | undefined {
    return account && hasRole(account.role, "wizard") ? undefined : this.bansOn(address)[0];
  }

  /**
   * The ban, if any, for which a connection is closed at once, so that it cannot even try passwords. One that staff
   * may be behind must let it say who it is first.
   */
  outrightBanOn(address: string): AddressBan | undefined {
    return this.bansOn(address).find(
      ({ network }) => this.staffAddresses()?.some((at) => network.covers(at)) === false,
    );
  }

  /** Deletes what has run out, now and every hour. */
  keepTrimmed(onFault: (error: unknown) => void): Cancel {
    return trimRegularly({ clock: this.options.clock, everyMs: HOUR_MS, onFault }, () =>
      Promise.all([this.visits.trim(), this.bans.deleteExpired(), this.invitations.deleteExpired()]),
    );
  }

  private bansOn(address: string): AddressBan[] {
    const from = Network.parse(address);
    return from ? this.bans.covering(from) : [];
  }

  /** Undefined until some admin's is known, since that admin might be anywhere. */
  private staffAddresses(): readonly Network[] | undefined {
    const { accounts } = this.options;
    if (this.known?.revision !== accounts.revision) {
      const all = accounts.staffAddresses();
      const staff = all.flatMap(({ address }) => Network.parse(address) ?? []);
      this.known = { revision: accounts.revision, staff: all.some(({ role }) => role === "admin") ? staff : undefined };
    }
    return this.known.staff;
  }
}
