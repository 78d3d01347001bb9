// Gold on its way between actors: saved with the debit, and deleted with the credit.

import { randomUUID } from "node:crypto";
import type { ActorId } from "../protocol/ids.ts";
import { type Cause, ENGINE, inBackground } from "../protocol/messages.ts";
import { CallFailure } from "../runtime/calls.ts";
import { copyInto, type Journal } from "../runtime/journal.ts";
import type { Router } from "../runtime/router.ts";

interface Payment {
  readonly payer: ActorId;
  readonly payee: ActorId;
  readonly gold: number;
  /** On its way back, because the payee had gone or could hold no more. */
  readonly returned: boolean;
}

/** Only the payee's node delivers a payment or changes its record, so no two nodes can both count it. */
export class Mail {
  private readonly journal: Journal;
  private readonly router: Router;
  private undelivered = new Map<string, Payment>();

  constructor(journal: Journal, router: Router) {
    this.journal = journal;
    this.router = router;
    journal.follow<Payment>("mail", (news) => {
      copyInto(this.undelivered, news);
      for (const { key, record } of news) if (record) void this.deliver(key, record, inBackground());
    });
  }

  async load(): Promise<void> {
    this.undelivered = new Map(await this.journal.scan<Payment>("mail"));
  }

  adopt(isNew: (payee: ActorId) => boolean): void {
    for (const [key, payment] of this.undelivered)
      if (isNew(payment.payee)) void this.deliver(key, payment, inBackground());
  }

  /** Call it in the step that takes the gold from the payer. It comes back if the payee cannot take it. */
  pay(payer: ActorId, payee: ActorId, gold: number, cause: Cause): Promise<void> {
    return this.post(randomUUID(), { payer, payee, gold, returned: false }, cause);
  }

  /** Call it in the step that adds the gold. Gives false if that has been done already. */
  accept(key: string, payee: ActorId): boolean {
    if (this.undelivered.get(key)?.payee !== payee) return false;
    this.undelivered.delete(key);
    this.journal.delete("mail", key);
    return true;
  }

  private post(key: string, payment: Payment, cause: Cause): Promise<void> {
    this.undelivered.set(key, payment);
    this.journal.put("mail", key, payment);
    return this.deliver(key, payment, cause);
  }

  private async deliver(mail: string, payment: Payment, cause: Cause): Promise<void> {
    const { payer, payee, gold, returned } = payment;
    if (!this.router.hosts(payee)) return;
    try {
      await this.router.ask(ENGINE, payee, { type: "credit", gold, payer, mail, returned }, cause);
    } catch (error) {
      // Whatever is not known to have been turned down stays in the mail, and is offered again at the next start.
      const turnedDown = error instanceof CallFailure && (error.reason === "gone" || error.reason === "refused");
      const isOurs = this.router.hosts(payee) && this.undelivered.get(mail) === payment;
      if (turnedDown && !returned && isOurs)
        await this.post(mail, { payer: payee, payee: payer, gold, returned: true }, cause);
    }
  }
}
