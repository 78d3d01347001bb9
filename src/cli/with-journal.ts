// Runs one short job on a store, for the commands that do not serve.

import { Refusal } from "../protocol/errors.ts";
import type { Store } from "../protocol/store.ts";
import { systemClock } from "../runtime/clock.ts";
import { Journal } from "../runtime/journal.ts";

/** Resolves once the job's changes are saved and the store is closed. A failed commit is not tried again. */
export async function withJournal<T>(store: Store, job: (journal: Journal) => Promise<T>): Promise<T> {
  try {
    return await new Promise<T>((resolve, reject) => {
      const journal: Journal = new Journal({
        store,
        clock: systemClock,
        onFailure: (error) => {
          journal.stop();
          reject(new Refusal(`The change could not be saved: ${(error as Error).message}.`));
        },
        onRecovery: () => {},
      });
      job(journal).then((result) => journal.afterSaved(() => resolve(result)), reject);
    });
  } finally {
    await store.close();
  }
}
