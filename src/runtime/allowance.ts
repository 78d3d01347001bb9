// An amount that refills with time, of which ten seconds' worth may be spent at once.

const BURST_MS = 10_000;

export class Allowance {
  /** The time by which all that has been spent will have been earned. */
  private paidUpAt = 0;

  /** Returns false, and spends nothing, if that much is not there. */
  spend(amount: number, perSecond: number, now: number): boolean {
    const paidUpAt = Math.max(now, this.paidUpAt) + (1000 * amount) / perSecond;
    if (paidUpAt - now > BURST_MS) return false;
    this.paidUpAt = paidUpAt;
    return true;
  }
}
