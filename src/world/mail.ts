// Gold on its way between actors: saved with the debit, and deleted with the credit.

import { randomUUID } from "node:crypto";
import type { ActorId } from "../protocol/ids.ts";
import { BY_SERVER } from "../protocol/ledger.ts";
import { type Cause, ENGINE, inBackground } from "../protocol/messages.ts";
import { type Rename, renamed } from "../protocol/renaming.ts";
import { CallFailure } from "../runtime/calls.ts";
import { copyInto, type Journal } from "../runtime/journal.ts";
import type { Recipient } from "../runtime/mailbox.ts";
import type { Router } from "../runtime/router.ts";
import type { Ledger } from "./ledger.ts";

interface Payment {
  readonly payer: ActorId;
  readonly payee: ActorId;
  readonly gold: number;
  /** On its way back, because the payee had gone or could hold no more. */
  readonly returned: boolean;
  /** It is part of a swap that has been made, so it is never returned. */
  readonly owed?: true;
}

/** An actor that is awake. It must also collect as it wakes. */
export interface Payee {
  collectGold(): void;
}

/**
 * Only the payee's node delivers a payment, so no two nodes can both count it. Two may answer for a payee that has just
 * been destroyed, so what becomes of its payments is decided under the lock.
 */
export class Mail {
  private readonly journal: Journal;
  private readonly router: Router;
  private undelivered = new Map<string, Payment>();
  /** By payee, the keys of the payments that are owed. */
  private readonly owed = new Map<ActorId, Set<string>>();
  private readonly exists: (id: ActorId) => boolean;
  private readonly ledger: Ledger;

  constructor(journal: Journal, router: Router, ledger: Ledger, exists: (id: ActorId) => boolean) {
    this.ledger = ledger;
    this.exists = exists;
    this.journal = journal;
    this.router = router;
    journal.follow<Payment>("mail", (news) => {
      for (const { key } of news) this.unfile(key);
      copyInto(this.undelivered, news);
      for (const { key } of news) this.file(key);
      for (const { key, record } of news) if (record) void this.deliver(key, record, inBackground());
    });
  }

  async load(): Promise<void> {
    this.undelivered = new Map(await this.journal.scan<Payment>("mail"));
    for (const key of this.undelivered.keys()) this.file(key);
  }

  get gold(): number {
    return [...this.undelivered.values()].reduce((sum, { gold }) => sum + gold, 0);
  }

  adopt(isNew: (payee: ActorId) => boolean): void {
    for (const [key, payment] of this.undelivered)
      if (isNew(payment.payee)) void this.deliver(key, payment, inBackground());
  }

  /** Call it in the step that takes the gold from the payer. It comes back if the payee cannot take it. */
  pay(payer: ActorId, payee: ActorId, gold: number, cause: Cause): Promise<void> {
    return this.post(randomUUID(), { payer, payee, gold, returned: false }, cause);
  }

  /**
   * Like `pay`, for a swap. The payee has the gold in the very step in which its node learns of the swap, or else as it
   * wakes, so that it is never seen without it.
   */
  owe(payer: ActorId, payee: ActorId, gold: number, cause: Cause = inBackground()): void {
    void this.post(randomUUID(), { payer, payee, gold, returned: false, owed: true }, cause);
  }

  isOwed(payee: ActorId): boolean {
    return this.owed.has(payee) && this.router.hosts(payee);
  }

  /** Takes the payments that are owed and fit, and gives their sum. Call it in the step that adds the gold. */
  collect(payee: ActorId, room: number): number {
    let sum = 0;
    for (const key of this.owed.get(payee) ?? []) {
      const gold = this.undelivered.get(key)?.gold ?? 0;
      if (sum + gold <= room && this.accept(key, payee)) sum += gold;
    }
    return sum;
  }

  /** Call it in the step that adds the gold. Gives false if that has been done already. */
  accept(key: string, payee: ActorId): boolean {
    const payment = this.undelivered.get(key);
    if (payment?.payee !== payee) return false;
    this.ledger.delivered(payee, payment.gold);
    this.unfile(key);
    this.undelivered.delete(key);
    this.journal.delete("mail", key);
    return true;
  }

  rename(rename: Rename): void {
    for (const [key, payment] of [...this.undelivered]) {
      const after = renamed(payment, rename);
      if (after === payment) continue;
      this.unfile(key);
      void this.post(key, after, inBackground());
    }
  }

  private file(key: string): void {
    const payment = this.undelivered.get(key);
    if (payment?.owed) this.owed.set(payment.payee, (this.owed.get(payment.payee) ?? new Set<string>()).add(key));
  }

  private unfile(key: string): void {
    const payee = this.undelivered.get(key)?.payee ?? "";
    const keys = this.owed.get(payee);
    if (keys?.delete(key) && keys.size === 0) this.owed.delete(payee);
  }

  private post(key: string, payment: Payment, cause: Cause): Promise<void> {
    const { gold, payer, payee, returned } = payment;
    const source = returned ? BY_SERVER : (cause.source ?? { script: payer });
    this.ledger.handed(gold, payer, payee, { ...source, payer: cause.payer });
    this.undelivered.set(key, payment);
    this.file(key);
    this.journal.put("mail", key, payment);
    // A far payee may have been destroyed since this node last looked, and this may be the node that answers for it now.
    const retry = (): void => void (this.exists(payee) || this.deliver(key, payment, cause));
    if (!this.router.hosts(payee)) this.journal.afterSaved(retry);
    return this.deliver(key, payment, cause);
  }

  private async deliver(mail: string, payment: Payment, cause: Cause): Promise<void> {
    const { payer, payee, gold, returned } = payment;
    if (!this.router.hosts(payee)) return;
    if (payment.owed) return this.deliverOwed(mail, payee, cause);
    try {
      await this.router.ask(ENGINE, payee, { type: "credit", gold, payer, mail, returned }, cause);
    } catch (error) {
      // Whatever is not known to have been turned down stays in the mail, and is offered again at the next start.
      const turnedDown = error instanceof CallFailure && (error.reason === "gone" || error.reason === "refused");
      if (turnedDown && !returned) await this.journal.exclusive(() => this.sendBack(mail, payment, cause));
    }
  }

  private sendBack(mail: string, payment: Payment, cause: Cause): Promise<void> | undefined {
    const { payer, payee, gold } = payment;
    const isOurs = this.router.hosts(payee) && this.undelivered.get(mail) === payment;
    return isOurs ? this.post(mail, { payer: payee, payee: payer, gold, returned: true }, cause) : undefined;
  }

  private async deliverOwed(mail: string, payee: ActorId, cause: Cause): Promise<void> {
    const awake: (Recipient & Partial<Payee>) | undefined = this.router.recipientOf(payee);
    if (awake?.collectGold) return awake.collectGold();
    await this.router.ask(ENGINE, payee, { type: "wake" }, cause).catch((error: unknown) => {
      // A payee that was destroyed after the swap takes this gold with it, like the rest of its gold.
      const isGone = error instanceof CallFailure && error.reason === "gone" && !this.exists(payee);
      return isGone && this.journal.exclusive(() => this.router.hosts(payee) && this.accept(mail, payee));
    });
  }
}
