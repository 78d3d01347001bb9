// Gold on its way between actors: saved with the debit, and deleted with the credit.

import { randomUUID } from "node:crypto";
import type { ActorId } from "../protocol/ids.ts";
import { type Cause, ENGINE, inBackground } from "../protocol/messages.ts";
import { CallFailure } from "../runtime/calls.ts";
import type { Journal } from "../runtime/journal.ts";
import type { Router } from "../runtime/router.ts";

interface Payment {
  readonly payer: ActorId;
  readonly payee: ActorId;
  readonly gold: number;
  /** On its way back, because the payee had gone or could hold no more. */
  readonly returned: boolean;
}

export class Mail {
  private readonly journal: Journal;
  private readonly router: Router;
  private readonly undelivered = new Set<string>();

  constructor(journal: Journal, router: Router) {
    this.journal = journal;
    this.router = router;
  }

  async load(): Promise<void> {
    for (const [key, payment] of await this.journal.scan<Payment>("mail"))
      void this.deliver(key, payment, inBackground());
  }

  /** Call it in the step that takes the gold from the payer. It comes back if the payee cannot take it. */
  pay(payer: ActorId, payee: ActorId, gold: number, cause: Cause): Promise<void> {
    return this.post(randomUUID(), { payer, payee, gold, returned: false }, cause);
  }

  /** Call it in the step that adds the gold. Gives false if that has been done already. */
  accept(key: string): boolean {
    if (!this.undelivered.delete(key)) return false;
    this.journal.delete("mail", key);
    return true;
  }

  private post(key: string, payment: Payment, cause: Cause): Promise<void> {
    this.journal.put("mail", key, payment);
    return this.deliver(key, payment, cause);
  }

  private async deliver(mail: string, { payer, payee, gold, returned }: Payment, cause: Cause): Promise<void> {
    this.undelivered.add(mail);
    try {
      await this.router.ask(ENGINE, payee, { type: "credit", gold, payer, mail, returned }, cause);
    } catch (error) {
      // Whatever is not known to have been turned down stays in the mail, and is offered again at the next start.
      const turnedDown = error instanceof CallFailure && (error.reason === "gone" || error.reason === "refused");
      if (turnedDown && !returned) await this.post(mail, { payer: payee, payee: payer, gold, returned: true }, cause);
    }
  }
}
